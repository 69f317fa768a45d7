"""Backing up, restoring and rebuilding."""
