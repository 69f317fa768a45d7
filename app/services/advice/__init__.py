"""Who might work with whom: suggestions, pairs, partners, teams and bridges."""
