// The citations among the period's papers. Between the two bylines, they are the citation layer.
MATCH (p:Paper)-[r:CITES]->(q:Paper)
WHERE p.year >= $first_year AND p.year <= $last_year AND p.author_count <= $max_team_size AND NOT p.byline_cut
  AND q.year >= $first_year AND q.year <= $last_year AND q.author_count <= $max_team_size AND NOT q.byline_cut
  AND r.loaded
RETURN p.id AS source, q.id AS target
