"""A period's multiplex network."""
