// The keywords of the period's papers. Authors who share one are linked; as pairs there would be billions.
MATCH (p:Paper)-[r:HAS_KEYWORD]->(k:Keyword)
WHERE p.year >= $first_year AND p.year <= $last_year AND p.author_count <= $max_team_size AND NOT p.byline_cut
  AND r.loaded
RETURN p.id AS source, k.id AS target
