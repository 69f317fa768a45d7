// Who wrote each of the period's papers. Times its transpose, this is the co-authorship layer.
// A byline that its source cut short is no small team. `loaded` leaves out what analysts added by hand.
MATCH (p:Paper)<-[r:AUTHORED]-(a:Author)
WHERE p.year >= $first_year AND p.year <= $last_year AND p.author_count <= $max_team_size AND NOT p.byline_cut
  AND r.loaded
RETURN p.id AS source, a.id AS target
