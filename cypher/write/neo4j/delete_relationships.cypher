// Collabcast's own relationships between two nodes, but for those with the values to keep.
UNWIND range(0, size($source) - 1) AS i
MATCH (a:<source> {id: $source[i]})
MATCH (b:<target> {id: $target[i]})
MATCH (a)-[r:<type>]->(b)
WHERE r.loaded AND none(kept IN $keep[i] WHERE all(key IN $keys WHERE coalesce(r[key], '') = coalesce(kept[key], '')))
DELETE r
