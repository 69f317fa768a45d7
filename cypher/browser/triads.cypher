// Everyone linked to both $author and $other in the period, and by which layers:
// c co-authorship, r citation, k keyword. Those nearest to both come first.
MATCH (end:Author)-[:AUTHORED]->(own:Paper)
WHERE end.id IN [$author, $other]
  AND $first_year <= own.year <= $last_year AND own.author_count <= $max_team_size AND NOT own.byline_cut
CALL (own) {
  RETURN own AS theirs, 'c' AS layer
  UNION
  MATCH (own)-[:CITES]-(theirs:Paper) WHERE theirs <> own RETURN theirs, 'r' AS layer
  UNION
  MATCH (own)-[:HAS_KEYWORD]->(keyword:Keyword)
  MATCH (keyword)<-[:HAS_KEYWORD]-(theirs:Paper) RETURN theirs, 'k' AS layer
}
WITH DISTINCT end, theirs, layer
WHERE $first_year <= theirs.year <= $last_year AND theirs.author_count <= $max_team_size AND NOT theirs.byline_cut
MATCH (theirs)<-[:AUTHORED]-(middle:Author)
WHERE NOT middle.id IN [$author, $other] AND NOT middle.hidden
WITH DISTINCT middle, end, layer ORDER BY layer
WITH middle,
     collect(CASE WHEN end.id = $author THEN layer END) AS layers_to_author,
     collect(CASE WHEN end.id = $other THEN layer END) AS layers_to_other
WHERE layers_to_author <> [] AND layers_to_other <> []
RETURN middle.id AS middle, middle.name AS name, layers_to_author, layers_to_other
ORDER BY size([layer IN layers_to_author + layers_to_other WHERE layer = 'c']) DESC,
         size(layers_to_author + layers_to_other) DESC, middle
