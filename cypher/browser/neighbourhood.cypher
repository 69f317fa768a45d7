// A drawing of $author's 25 latest papers in the period, with their co-authors.
MATCH (author:Author {id: $author})-[:AUTHORED]->(paper:Paper)
WHERE $first_year <= paper.year <= $last_year AND paper.author_count <= $max_team_size
WITH paper ORDER BY paper.year DESC, paper.id LIMIT 25
MATCH byline = (:Author)-[:AUTHORED]->(paper)
RETURN byline
