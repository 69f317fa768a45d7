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
  featured: [
    [
      /roc-multiplex$/,
      "The nearer a curve is to the top left, the better it tells future partners from other pairs.",
    ],
    [
      /eta-auc$/,
      "η weighs the layers: r citations, k keywords, and co-authorship the rest. Brighter is better.",
    ],
    [/\d-precision$/, "The share of each method's top pairs who did write together."],
    [/\d-triads$/, "Which kinds of indirect link lay behind the new collaborations."],
  ],
});

export const classifierStudy = studyView({
  kind: "classify",
  about:
    "Trains five classifiers to tell which pairs will write together in the next period. Each is tested twice: " +
    "on a balanced sample (study), and on first-time pairs at their true, far lower rate (forward).",
  action: "Run the study",
  fields: populations,
  headline: ({ protocols: { study, forward } }) =>
    tiles({
      "Pairs that link, in the balanced sample": percent(study.base_rate),
      "Pairs that link, in life": `1 in ${Math.round(1 / forward.base_rate).toLocaleString("en")}`,
    }),
  featured: [
    [/^precision$/, "The share of predicted pairs who did write together."],
    [/^importance$/, "Which facts about a pair a random forest leans on most."],
    [/^roc-/, ""],
  ],
});
