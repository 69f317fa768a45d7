// The 100 pairs of institutions with the most joint papers in the period.
// An author counts for the institutions that they named in the paper's year.
MATCH (paper:Paper)
WHERE $first_year <= paper.year <= $last_year AND paper.author_count <= $max_team_size AND NOT paper.byline_cut
CALL (paper) {
  MATCH (paper)<-[:AUTHORED]-(author:Author)-[:AFFILIATED_WITH {year: paper.year}]->(institution:Institution)
  WITH institution, collect(DISTINCT author) AS members
  RETURN collect({institution: institution, members: members}) AS groups
}
UNWIND groups AS one
UNWIND groups AS another
WITH paper, one.institution AS a, another.institution AS b, one, another
// One person with two addresses is no collaboration.
WHERE a.id < b.id AND (size(one.members) > 1 OR one.members <> another.members)
WITH a, b, count(paper) AS joint_papers
RETURN a.name AS institution, a.country AS country, b.name AS partner, b.country AS partner_country, joint_papers
ORDER BY joint_papers DESC, institution, partner
LIMIT 100
