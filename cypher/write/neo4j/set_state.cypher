// Setting the owner on creation alone means that two ledgers cannot both claim an empty database.
MERGE (s:Collabcast {id: 'state'})
ON CREATE SET s.ledger = $state.ledger
WITH s
WHERE s.ledger = $state.ledger
SET s += $state
RETURN s.ledger AS ledger
