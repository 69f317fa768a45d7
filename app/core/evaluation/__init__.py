"""How well scores foresee new links."""
