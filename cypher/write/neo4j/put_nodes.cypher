// Properties that analysts added stay as they are.
UNWIND range(0, size($id) - 1) AS i
MERGE (n:<label> {id: $id[i]})
SET n += {<properties>}
