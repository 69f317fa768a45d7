"""The multiplex study's requests and answers."""
