"""Serving the page and the API, and the demo."""
