// Each author's list changes in one transaction, so that no reader sees half of one, or two.
UNWIND $lists AS list
MATCH (author:Author {id: list.author})
CALL (author) {
  MATCH (author)-[earlier:SUGGESTED]->() WHERE earlier.publication IS NOT NULL
  DELETE earlier
}
WITH author, list
UNWIND range(0, size(list.partners) - 1) AS i
MATCH (partner:Author {id: list.partners[i]})
CREATE (author)-[suggestion:SUGGESTED {rank: i + 1, score: list.scores[i], chance: list.chances[i]}]->(partner)
SET suggestion += $shared
RETURN count(suggestion) AS written
