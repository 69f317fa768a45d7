"""The likeliest new pairs between groups."""
