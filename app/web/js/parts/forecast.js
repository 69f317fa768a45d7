// How a forecast for a pair reads. Only the ranker's calibrated chance is ever a percentage.

import { linkTo } from "../address.js";
import { h } from "../dom.js";
import { counted, decimal, percent } from "../format.js";
import { badge, bar } from "./layout.js";

export const scoreMeaning = (horizon) =>
  horizon
    ? `The chance is that of a first joint paper within ${counted(horizon, "year")}.`
    : "Scores order the list. They are not probabilities.";

export const measure = (figure, unit, share) =>
  h(".forecast", h("div", h("strong", figure), " ", h("small", unit)), bar(share));

/** The bar compares a row with the `best` of its list. */
export const forecast = ({ score, chance }, best) =>
  chance === null
    ? measure(decimal(score), "score", score / best.score)
    : measure(percent(chance), "chance", chance / best.chance);

export const cautions = ({ thin_evidence, may_be_same_person }) => [
  may_be_same_person && badge("May be the same person", "danger", "The two names could be one person's"),
  thin_evidence && badge("Thin evidence", "warning", "One has a single paper, or little links them directly"),
];

export const whyLink = (a, b, options) =>
  h(
    "a.button.small",
    { href: linkTo("/pair", { ...options, a: a.id, b: b.id }), "aria-label": `Why ${a.name} and ${b.name}?` },
    "Why?",
  );
