"""How often suggestions would have come true."""
