UNWIND range(0, size($source) - 1) AS i
MATCH (a:<source> {id: $source[i]})
MATCH (b:<target> {id: $target[i]})
MATCH (a)-[r:<type>]->(b)
SET r.loaded = true
