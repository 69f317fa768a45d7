UNWIND $id AS id
MATCH (n:<label> {id: id})
SET n.loaded = true
