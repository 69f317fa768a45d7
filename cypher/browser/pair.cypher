// A drawing of what links $author and $other in the period: joint papers, shared co-authors,
// citations between them and shared keywords, up to 15 paths of each kind.
MATCH (a:Author {id: $author}), (b:Author {id: $other})
CALL (a, b) {
  MATCH path = (a)-[:AUTHORED]->(:Paper)<-[:AUTHORED]-(b)
  RETURN path, 'joint paper' AS kind
  UNION ALL
  MATCH path = (a)-[:AUTHORED]->(own:Paper)<-[:AUTHORED]-(middle:Author)-[:AUTHORED]->(theirs:Paper)<-[:AUTHORED]-(b)
  WHERE own.author_count <= $max_team_size AND NOT own.byline_cut AND theirs.author_count <= $max_team_size AND NOT theirs.byline_cut
    AND middle <> a AND middle <> b AND NOT middle.hidden
  RETURN path, 'shared co-author' AS kind
  UNION ALL
  MATCH path = (a)-[:AUTHORED]->(:Paper)-[:CITES]-(:Paper)<-[:AUTHORED]-(b)
  RETURN path, 'citation' AS kind
  UNION ALL
  MATCH path = (a)-[:AUTHORED]->(:Paper)-[:HAS_KEYWORD]->(:Keyword)<-[:HAS_KEYWORD]-(:Paper)<-[:AUTHORED]-(b)
  RETURN path, 'shared keyword' AS kind
}
WITH a, b, kind, path
WHERE all(node IN nodes(path) WHERE NOT node:Paper
          OR ($first_year <= node.year <= $last_year AND node.author_count <= $max_team_size AND NOT node.byline_cut))
WITH a, b, kind, path ORDER BY [node IN nodes(path) | node.id]
RETURN a, b, kind, collect(path)[..15] AS paths
ORDER BY kind
