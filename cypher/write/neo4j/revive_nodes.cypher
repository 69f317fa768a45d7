// An id that comes back, as when a merge is undone, gets its annotated node back.
UNWIND $id AS id
MATCH (n:Retired<label> {id: id})
REMOVE n:Retired<label>
SET n:<label>
WITH n
MATCH (n)-[successor:SUCCEEDED_BY]->()
DELETE successor
