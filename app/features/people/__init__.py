"""Search and profiles."""
