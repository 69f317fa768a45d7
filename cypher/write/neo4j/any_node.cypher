// Whether the database holds a graph that could be mistaken for ours.
MATCH (n:<labels>)
RETURN true AS found
LIMIT 1
