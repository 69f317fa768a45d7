"""Reviewers for a whole round of proposals."""
