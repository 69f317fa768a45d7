// Authors whose name holds $name, with the id that the other queries take.
MATCH (author:Author)
WHERE toLower(author.name) CONTAINS toLower($name) AND NOT author.hidden
RETURN author.id AS id, author.name AS name, author.orcid AS orcid,
       COUNT { (author)-[:AUTHORED]->(:Paper) } AS papers
ORDER BY papers DESC, id
LIMIT 25
