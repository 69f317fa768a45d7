"""Suggestions for someone who is not in the data, from their own papers."""
