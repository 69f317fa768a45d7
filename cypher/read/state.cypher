// Which ledger owns the graph, and which version of it the graph holds.
MATCH (s:Collabcast {id: 'state'})
RETURN s.ledger AS ledger, s.stamp AS stamp, s.data_version AS data_version,
       s.revision AS revision, s.complete AS complete, s.totals AS totals
