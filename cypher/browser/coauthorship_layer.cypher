// The period's co-authorship links, weighted by joint papers: $author's, or everyone's if that is null.
MATCH (a:Author)
WHERE $author IS NULL OR a.id = $author
CALL (a) {
  MATCH (a)-[:AUTHORED]->(paper:Paper)<-[:AUTHORED]-(b:Author)
  WHERE $first_year <= paper.year <= $last_year AND paper.author_count <= $max_team_size AND NOT paper.byline_cut
    AND a <> b AND ($author IS NOT NULL OR a.id < b.id)
  RETURN b, count(DISTINCT paper) AS weight
}
RETURN a.id AS source, a.name AS source_name, b.id AS target, b.name AS target_name, weight
ORDER BY weight DESC, source, target
