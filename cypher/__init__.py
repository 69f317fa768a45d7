"""The graph schema, every query, and the two stores that run them."""
