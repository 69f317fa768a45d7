"""How close a text is to papers and people, by meaning and by shared words."""
