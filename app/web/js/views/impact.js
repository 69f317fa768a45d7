// Did a programme create collaborations?

import { h } from "../dom.js";
import { count } from "../format.js";
import { listField } from "../parts/list-field.js";
import { sideBySide, yearsField } from "../parts/forms.js";
import { tiles } from "../parts/layout.js";
import { studyView } from "./study.js";

/** @param {Api["Impact"]} result */
const headline = ({ people, left_out, observed, expected, ratio, low, high }) =>
  tiles({
    "People counted": left_out.length ? `${count(people)} of ${count(people + left_out.length)}` : people,
    "New ties": observed,
    Expected: Math.round(expected),
    "Ratio (95% interval)": `${ratio.toFixed(2)} (${low.toFixed(2)}–${high.toFixed(2)})`,
  });

export const impact = studyView({
  kind: "impact",
  about:
    "Counts the first joint papers of a programme's grantees, and sets them against what the forecast at its " +
    "start expected, and against matched people who were not funded.",
  action: "Assess the programme",
  fields: ({ train, test }) =>
    h(
      ".prose.stack",
      listField("Grantees", "cohort", { required: true, rows: 6, searchable: true }),
      sideBySide(
        yearsField("Years before the programme", "train", { value: train, required: true }),
        yearsField("Years to assess", "test", { value: test, required: true }),
      ),
    ),
  advice: "List the grantees above, and give the years before and after the programme began.",
  request: (values) => values,
  headline,
  featured: [
    [/^ratios$/, ""],
    [/^years$/, ""],
  ],
});
