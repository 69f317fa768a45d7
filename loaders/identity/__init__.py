"""Who is who: which records are one paper, which mentions one person, which spellings one term."""

# Part of the data version: raise it whenever a change to these rules can alter the graph.
RULES_VERSION = 7
