// Every relationship of one type, as a table that starts with the ids of its ends.
MATCH (a:<source>)-[r:<type>]->(b:<target>)
WHERE a.id IS NOT NULL AND b.id IS NOT NULL
RETURN <columns>
