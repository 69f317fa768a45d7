UNWIND range(0, size($id) - 1) AS i
CREATE (n:<label> {<properties>})
RETURN collect(elementId(n)) AS elements
