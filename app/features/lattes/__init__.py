"""The Lattes study."""
