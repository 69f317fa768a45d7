UNWIND range(0, size($source) - 1) AS i
MATCH (a:<source> {id: $source[i]})
MATCH (b:<target> {id: $target[i]})
CREATE (a)-[:<type> {<properties>}]->(b)
