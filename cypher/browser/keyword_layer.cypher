// The period's keyword links, weighted by shared keywords: $author's, or everyone's if that is null.
// Everyone's can be many millions of rows.
MATCH (a:Author)
WHERE $author IS NULL OR a.id = $author
CALL (a) {
  MATCH (a)-[:AUTHORED]->(own:Paper)-[:HAS_KEYWORD]->(keyword:Keyword)
  WHERE $first_year <= own.year <= $last_year AND own.author_count <= $max_team_size AND NOT own.byline_cut
  WITH DISTINCT keyword
  MATCH (keyword)<-[:HAS_KEYWORD]-(theirs:Paper)<-[:AUTHORED]-(b:Author)
  WHERE $first_year <= theirs.year <= $last_year AND theirs.author_count <= $max_team_size AND NOT theirs.byline_cut
    AND a <> b AND ($author IS NOT NULL OR a.id < b.id)
  RETURN b, count(DISTINCT keyword) AS weight
}
RETURN a.id AS source, a.name AS source_name, b.id AS target, b.name AS target_name, weight
ORDER BY weight DESC, source, target
