// Whom one researcher is likely to work with.

import { ask, authorPath, get } from "../api.js";
import { h } from "../dom.js";
import { joined } from "../format.js";
import { exportButtons } from "../parts/downloads.js";
import {
  asRequest,
  commonFilters,
  learningYears,
  methodFields,
  moreFilters,
  topField,
} from "../parts/filters.js";
import { cautions, forecast, scoreMeaning, whyLink } from "../parts/forecast.js";
import { checkField, inquiry, valuesOf } from "../parts/forms.js";
import { card, empty, folded, notice, provenance, withSide } from "../parts/layout.js";
import { personLink, placeOf } from "../parts/people.js";
import { region } from "../parts/region.js";
import { researcherHead } from "./researcher.js";

export async function suggestions(choices) {
  const id = choices.get("author") ?? "";
  const author = await get(authorPath(id), { limit: 1 });
  const results = region({ slow: "Fitting the ranker to these years. This happens once for each period." });

  function list({ author: _, ...values }) {
    const { only, exclude, ...options } = asRequest(values);
    // Lists of people are too long for a URL.
    const call =
      only || exclude
        ? { path: "suggestions", body: { ...options, only, exclude, authors: [author.id] } }
        : { path: authorPath(author.id, "/suggestions"), query: options };
    results.show(async () => answered(await ask(call), call, options));
  }

  const form = inquiry({
    choices,
    action: "Apply",
    live: true,
    onAsk: list,
    fields: [
      h("input", { type: "hidden", name: "author" }),
      checkField("Other institutions only", "other_institutions"),
      checkField("Worth introducing", "worth_introducing", "Close in topic, with no co-author in common."),
      commonFilters(),
      topField([10, 25, 50, 100]),
      moreFilters(),
      folded("Years and method", learningYears(), methodFields()),
    ],
  });
  list(valuesOf(form));
  return [researcherHead(author), withSide(form, results.element)];
}

function answered(answer, call, options) {
  const { author, suggestions: rows, horizon, why_method, notes } = answer;
  if (!rows.length) return [empty("No suggestions", notes.join(" ")), provenance(answer)];
  const row = (one, index) =>
    h(
      "li.entry",
      h("span.rank", index + 1),
      h(
        ".grows",
        h(".row", personLink(one.author), cautions(one)),
        h("small.one-line", placeOf(one.author)),
        h("p.reason", one.reason),
      ),
      h(".row", forecast(one, rows[0]), whyLink(author, one.author, options)),
    );
  return [
    card(
      {
        title: "Likely new partners",
        lead: joined(["People they have not yet written with.", scoreMeaning(horizon)], " "),
        actions: exportButtons(call),
      },
      h("ol.list", rows.map(row)),
    ),
    notes.map((note) => notice(note)),
    why_method && h("p.small.muted", why_method),
    provenance(answer),
  ];
}
