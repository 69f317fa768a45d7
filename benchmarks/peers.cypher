// links: made once and not timed. Co-authorship as relationships, and each author's degree.
MATCH (a:Author)
CALL (a) {
  MATCH (a)-[:AUTHORED]->(p:Paper)<-[:AUTHORED]-(b:Author)
  WHERE p.author_count <= 10
  WITH a, collect(DISTINCT b) AS coauthors
  SET a.degree = size(coauthors)
  FOREACH (b IN coauthors | CREATE (a)-[:COAUTHOR]->(b))
} IN TRANSACTIONS OF 5000 ROWS;

// adamic_adar_on_links: on those stored links.
MATCH (u:Author {id: $id})-[:AUTHORED]->(:Paper)<-[:AUTHORED]-(known:Author)
WITH u, collect(DISTINCT known) AS known
MATCH (u)-[:COAUTHOR]->(w)-[:COAUTHOR]->(v)
WHERE v <> u AND NOT v IN known
RETURN v.id AS id, sum(1 / log(w.degree)) AS score
ORDER BY score DESC, id LIMIT 10;

// adamic_adar: on the graph as it is loaded.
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

// profile: papers, main co-authors, main keywords and addresses.
MATCH (a:Author {id: $id})
RETURN a {.*} AS author,
  COLLECT { MATCH (a)-[:AUTHORED]->(p) RETURN p {.id, .year, .title, .doi, .venue} ORDER BY p.year DESC LIMIT 20 } AS papers,
  COLLECT {
    MATCH (a)-[:AUTHORED]->()<-[:AUTHORED]-(b) WITH b, count(*) AS n RETURN b {.id, .name, n} ORDER BY n DESC LIMIT 15
  } AS coauthors,
  COLLECT {
    MATCH (a)-[:AUTHORED]->()-[:HAS_KEYWORD]->(k) WITH k, count(*) AS n RETURN k {.name, n} ORDER BY n DESC LIMIT 15
  } AS keywords,
  COLLECT {
    MATCH (a)-[r:AFFILIATED_WITH]->(i) WITH i, min(r.year) AS first, max(r.year) AS last RETURN i {.name, first, last}
  } AS addresses;

// partners: the most recent work on some topics, by keywords and titles.
UNWIND $topics AS topic
CALL (topic) {
  MATCH (k:Keyword) WHERE toLower(k.name) CONTAINS toLower(topic)
  MATCH (p:Paper)-[:HAS_KEYWORD]->(k) RETURN p
  UNION
  MATCH (p:Paper) WHERE toLower(p.title) CONTAINS toLower(topic) RETURN p
}
MATCH (a:Author)-[:AUTHORED]->(p)
WITH a, topic, sum(0.5 ^ (($year - p.year) / 8.0)) AS work
RETURN a.id AS id, a.name AS name, sum(work / (work + 2)) AS fit
ORDER BY fit DESC LIMIT 10;

// conflicts: joint papers of four years, and shared institutions of one.
MATCH (b:Author) WHERE b.id IN $applicants
WITH collect(b) AS applicants
MATCH (a:Author) WHERE a.id IN $reviewers
CALL (a) {
  MATCH (a)-[:AUTHORED]->(p)<-[:AUTHORED]-(b) WHERE p.year >= $year - 4
  RETURN b, p.title AS evidence
  UNION
  MATCH (a)-[r:AFFILIATED_WITH]->(i) WHERE r.year >= $year - 1
  WITH DISTINCT i
  MATCH (i)<-[r:AFFILIATED_WITH]-(b) WHERE r.year >= $year - 1
  RETURN b, i.name AS evidence
}
WITH * WHERE b IN applicants
RETURN a.id AS reviewer, a.name AS reviewer_name, b.id AS applicant, b.name AS name, collect(evidence) AS evidence;

// export: every paper with its authors, keywords and references.
MATCH (p:Paper)
RETURN p {
  .*,
  authors: COLLECT { MATCH (a)-[r:AUTHORED]->(p) RETURN a {.id, .name, .orcid} ORDER BY r.position },
  keywords: COLLECT { MATCH (p)-[:HAS_KEYWORD]->(k) RETURN k.name },
  references: COLLECT { MATCH (p)-[:CITES]->(cited) RETURN cited.id }
} AS paper;
