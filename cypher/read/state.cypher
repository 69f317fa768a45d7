// Which ledger owns the graph, and which version of it the graph holds.
MATCH (s:Collabcast {id: 'state'})
RETURN s AS state
