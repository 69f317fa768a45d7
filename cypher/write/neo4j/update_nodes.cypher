// Properties that analysts added stay as they are.
UNWIND range(0, size($id) - 1) AS i
MATCH (n:<label> {id: $id[i]})
SET n += {<properties>}
