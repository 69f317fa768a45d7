"""Analysts' corrections."""
