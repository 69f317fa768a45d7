"""Partners and teams for a call."""
