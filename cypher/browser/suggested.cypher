// A drawing of $author's published suggestions, and of those among the people suggested.
// It is empty until `collabcast publish` has run.
MATCH suggestion = (:Author {id: $author})-[:SUGGESTED]->(partner:Author)
WITH collect(suggestion) AS suggestions, collect(partner) AS partners
RETURN suggestions, COLLECT {
  UNWIND partners AS partner
  MATCH among = (partner)-[:SUGGESTED]->(another:Author) WHERE another IN partners
  RETURN among
} AS among_them
