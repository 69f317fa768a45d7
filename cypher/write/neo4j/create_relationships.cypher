UNWIND range(0, size($source) - 1) AS i
MATCH (a) WHERE elementId(a) = $source[i]
MATCH (b) WHERE elementId(b) = $target[i]
CREATE (a)-[:<type> {<properties>}]->(b)
