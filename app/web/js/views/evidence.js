// The back-test: how often past suggestions came true on the loaded data.

import { h } from "../dom.js";
import { counted, percent } from "../format.js";
import { commonFilters, moreFilters } from "../parts/filters.js";
import { numberField, sideBySide } from "../parts/forms.js";
import { folded, tiles } from "../parts/layout.js";
import { split, studyView } from "./study.js";
import { scopeFields } from "./suggestions.js";

/** @param {Api["Backtest"]} result */
const headline = ({ methods, years_ahead, scope }) => [
  h("h2", `Suggestions that came true within ${counted(years_ahead, "year")}`),
  scope !== "anyone" && h("p.muted", `Only of ${scope}.`),
  tiles(
    Object.fromEntries(
      Object.values(methods)
        .filter(({ suggestions }) => suggestions)
        .map(({ title, hits, suggestions }) => [title, percent(hits / suggestions)]),
    ),
  ),
];

export const backtest = studyView({
  kind: "backtest",
  about:
    "Makes the suggestions that you would have seen at the end of the earlier years, and counts how many of " +
    "those pairs then wrote their first paper together.",
  action: "Run the back-test",
  fields: (defaults) => [
    split(defaults, numberField("Suggestions each", "top", { value: 10, max: 200 })),
    folded("Who may be suggested", scopeFields(), sideBySide(commonFilters()), moreFilters()),
  ],
  headline,
  featured: [
    [/^hits$/, "A longer bar means that more of a method's suggestions became first joint papers."],
    [/^reliability$/, "Whether the ranker's chances can be taken at their word."],
  ],
});
