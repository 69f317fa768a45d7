// A node that carries anything of an analyst's is retired with only its id; any other is deleted.
UNWIND range(0, size($id) - 1) AS i
MATCH (n:<label> {id: $id[i]})
CALL (n) {
  MATCH (n)-[suggestion:SUGGESTED]-()
  DELETE suggestion
}
WITH n, i, size(labels(n)) > 1 OR EXISTS { (n)--() } OR any(key IN keys(n) WHERE NOT key IN $own_keys) AS annotated
CALL (n, i, annotated) {
  WITH * WHERE annotated
  REMOVE n:<label>
  SET n:Retired<label>, n += $blank
  WITH n, i
  MATCH (successor:<label> {id: $successor[i]})
  CREATE (n)-[:SUCCEEDED_BY]->(successor)
}
WITH n WHERE NOT annotated
DELETE n
