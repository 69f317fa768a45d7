// The next nodes in the index, each with its number of relationships, by which pages are sized.
MATCH (n:<label>)
WHERE n.id > $after
WITH n ORDER BY n.id LIMIT $count
RETURN collect(n.id) AS ids, collect(COUNT { (n)--() }) AS degrees
