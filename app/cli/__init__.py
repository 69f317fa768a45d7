"""Arguments translated to use cases."""
