// How a forecast for a pair reads. Only the ranker's calibrated chance is ever a percentage.

import { linkTo } from "../address.js";
import { h } from "../dom.js";
import { counted, decimal, percent } from "../format.js";
import { badge, bar } from "./layout.js";
import { personLink, placeOf } from "./people.js";

export const lastYearOf = ({ provenance }) => provenance.period.slice(-4);

export const scoreMeaning = (horizon, lastYear = "") =>
  horizon
    ? `The chance is that of a first joint paper within ${counted(horizon, "year")}${lastYear && ` of ${lastYear}`}.`
    : "Scores order the list. They are not probabilities.";

export const measure = (figure, unit, share) =>
  h(".forecast", h("div", h("strong", figure), " ", h("small", unit)), bar(share));

/** A range, where too few past suggestions came true to trust one figure. */
export const chanceText = ({ chance, chance_range: range = null }) =>
  range ? `${percent(range[0]).slice(0, -1)}–${percent(range[1])}` : percent(chance);

/** A chance fills its share of the bar. A score has no scale, so its bar compares it with the `best` of its list. */
export const forecast = (row, best) =>
  row.chance === null
    ? measure(decimal(row.score), "score", row.score / best.score)
    : measure(chanceText(row), "chance", row.chance);

export const cautions = ({ thin_evidence, may_be_same_person, may_be_coauthor = null }) => [
  may_be_same_person && badge("May be the same person", "danger", "The two records could be one person's"),
  may_be_coauthor &&
    badge(`May be co-author ${may_be_coauthor.name}`, "danger", "A co-author may have this second record"),
  thin_evidence && badge("Thin evidence", "warning", "One has a single paper, or little links them directly"),
];

export const whyLink = (a, b, options) =>
  h(
    "a.button.small",
    { href: linkTo("/pair", { ...options, a: a.id, b: b.id }), "aria-label": `Why ${a.name} and ${b.name}?` },
    "Why?",
  );

/** `marks` and `action` give what a row shows beside the name and at its end. */
export function suggestionList(rows, { marks = (_row) => null, action = (_row) => null }) {
  const best = { score: Math.max(...rows.map(({ score }) => score)) };
  return h(
    "ol.list",
    rows.map((one, index) =>
      h(
        "li.entry",
        h("span.rank", index + 1),
        h(
          ".grows",
          h(".row", personLink(one.author), marks(one), cautions(one)),
          h("small.line", placeOf(one.author)),
          h("p.reason", one.reason),
        ),
        h(".row.outcome", forecast(one, best), action(one)),
      ),
    ),
  );
}
