"""Conflicts of interest between a panel and applicants."""
