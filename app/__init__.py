"""Collabcast: who is likely to work with whom."""
