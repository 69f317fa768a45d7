// The names that analysts see for the service's codes.

export const METHODS = {
  ranker: "Learned ranker",
  maa: "Multiplex Adamic-Adar",
  aa_c: "Adamic-Adar, co-authorship",
  aa_r: "Adamic-Adar, citations",
  aa_k: "Adamic-Adar, keywords",
  aa_aggregated: "Adamic-Adar, aggregated layers",
  mc: "Mutual citations",
  nmc: "Normalised mutual citations",
  ck: "Common keywords",
  nck: "Normalised common keywords",
  cn: "Common neighbours",
  jc: "Jaccard coefficient",
  ra: "Resource allocation",
  pa: "Preferential attachment",
  sp: "Shortest path",
  random: "Random",
};

export const LAYERS = { c: "co-authorship", r: "citation", k: "keyword", i: "institution", p: "place" };
