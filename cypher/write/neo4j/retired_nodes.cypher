MATCH (n:Retired<label>)
RETURN n.id AS id
