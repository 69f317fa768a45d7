// What other publications wrote. A SUGGESTED relationship without `publication` is an analyst's own.
MATCH ()-[earlier:SUGGESTED]->() WHERE earlier.publication <> $publication
WITH earlier LIMIT $batch
DELETE earlier
RETURN count(*) AS withdrawn
