"""The Lattes study's requests and answers."""
