// Prepared once and not timed: co-authorship as relationships, and each author's degree.
MATCH (a:Author)
CALL (a) {
  MATCH (a)-[:AUTHORED]->(p:Paper)<-[:AUTHORED]-(b:Author)
  WHERE p.author_count <= 10
  WITH a, collect(DISTINCT b) AS coauthors
  SET a.degree = size(coauthors)
  FOREACH (b IN coauthors | CREATE (a)-[:COAUTHOR]->(b))
} IN TRANSACTIONS OF 5000 ROWS;

// Adamic-Adar on those stored links.
MATCH (u:Author {id: $id})-[:AUTHORED]->(:Paper)<-[:AUTHORED]-(known:Author)
WITH u, collect(DISTINCT known) AS known
MATCH (u)-[:COAUTHOR]->(w)-[:COAUTHOR]->(v)
WHERE v <> u AND NOT v IN known
RETURN v.id AS id, sum(1 / log(w.degree)) AS score
ORDER BY score DESC, id LIMIT 10;

// Adamic-Adar on the graph as it is loaded.
MATCH (u:Author {id: $id})-[:AUTHORED]->(p:Paper)<-[:AUTHORED]-(w:Author)
WITH u, collect(DISTINCT w) AS known, collect(DISTINCT CASE WHEN p.author_count <= 10 THEN w END) AS middles
UNWIND middles AS w
MATCH (w)-[:AUTHORED]->(p:Paper)<-[:AUTHORED]-(v:Author)
WHERE p.author_count <= 10
WITH u, known, w, collect(DISTINCT v) AS neighbours
UNWIND neighbours AS v
WITH * WHERE v <> u AND NOT v IN known
RETURN v.id AS id, sum(1 / log(size(neighbours))) AS score
ORDER BY score DESC, id LIMIT 10;
