// The two published studies, run on the loaded data.

import { percent } from "../format.js";
import { numberField } from "../parts/forms.js";
import { tiles } from "../parts/layout.js";
import { populations, split, studyView } from "./study.js";

export const multiplexStudy = studyView({
  kind: "study",
  about:
    "Scores every pair of established authors by co-authorship, citations and keywords, alone and combined " +
    "(multiplex Adamic-Adar, MAA), and compares how well each foresees new links.",
  action: "Run the study",
  fields: (defaults) =>
    split(defaults, numberField("Co-authors, at least", "k_min", { value: 3, required: true })),
  request: (values) => ({ ...values, k_min: [values.k_min] }),
  featured: [[/\d-precision$/], [/roc-multiplex$/], [/eta-auc$/], [/\d-triads$/]],
});

export const classifierStudy = studyView({
  kind: "classify",
  about:
    "Trains five classifiers to tell which pairs will write together in the next period. Each is tested twice: " +
    "as published, on a sample in which half of the pairs do (study protocol), and as in life (forward protocol).",
  action: "Run the study",
  fields: populations,
  /** @param {Api["Classification"]} result */
  headline: ({ protocols: { study, forward } }) =>
    tiles({
      "Pairs who write together, study protocol": percent(study.base_rate),
      "Pairs who write together, forward protocol": `1 in ${Math.round(1 / forward.base_rate).toLocaleString("en")}`,
    }),
  featured: [[/^precision$/], [/^importance$/], [/^roc-/]],
  openTables: ["importance"],
});
