"""Whom a researcher is likely to work with."""
