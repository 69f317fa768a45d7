"""From scores to lists, pairs and teams."""
