"""The multiplex study."""
