"""Finding people: by name, in a list, by place or by topic."""
