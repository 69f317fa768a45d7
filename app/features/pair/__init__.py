"""Why two people may work together."""
