// Where the period's authors were in its years. Those who share an institution, or a city, are linked.
MATCH (a:Author)
WHERE EXISTS {
  MATCH (a)-[:AUTHORED]->(p:Paper)
  WHERE p.year >= $first_year AND p.year <= $last_year AND p.author_count <= $max_team_size AND NOT p.byline_cut
}
WITH a
MATCH (a)-[r:AFFILIATED_WITH]->(i:Institution)
WHERE r.year >= $first_year AND r.year <= $last_year AND r.loaded
RETURN a.id AS source, i.id AS target, r.year AS year, r.city AS city, r.country AS country
