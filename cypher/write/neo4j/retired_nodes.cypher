MATCH (n:Retired<label>)
RETURN collect(toString(n.id)) AS ids
