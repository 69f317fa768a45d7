"""How often the advice is right: the back-test and the two published studies."""
