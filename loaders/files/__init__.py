"""From paths and bytes to documents, tables and items."""
