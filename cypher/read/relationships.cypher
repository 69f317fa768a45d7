// Every relationship of one type that Collabcast wrote, as a table that starts with the ids of its ends.
MATCH (n:<source>)-[r:<type>]->(other:<target>)
WHERE r.loaded
RETURN <columns>
