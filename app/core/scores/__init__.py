"""Similarity scores."""
