"""Loading, listing, removing and exporting records."""
