// The co-authorship network of each period.

import { populations, studyView } from "./study.js";

export const networks = studyView({
  kind: "networks",
  about: "Counts and draws the co-authorship network of each period, by region, to show how it grows.",
  action: "Draw the networks",
  fields: populations,
  featured: [[/^(network-|regions)/, ""]],
});
