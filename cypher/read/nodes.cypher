// Every node of one label, as a table.
MATCH (n:<label>)
WHERE n.id IS NOT NULL
RETURN <columns>
