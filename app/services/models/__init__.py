"""Requests and answers. These import no numeric library, so the command line starts quickly."""
