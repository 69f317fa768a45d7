"""What is loaded: imports, corrections, exports and backups."""
