// An erased person goes with all that analysts attached to them, and with the nodes that were merged into them.
UNWIND $id AS id
MATCH (n:Author {id: id})
OPTIONAL MATCH (earlier:RetiredAuthor)-[:SUCCEEDED_BY*]->(n)
DETACH DELETE earlier, n
