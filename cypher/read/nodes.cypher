// Every node of one label that Collabcast wrote, as a table.
MATCH (n:<label>)
WHERE n.loaded
RETURN <columns>
