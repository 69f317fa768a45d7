// Partners and conflicts for someone who is not in the data, from their own papers.

import { ask, get } from "../api.js";
import { fill, h } from "../dom.js";
import { counted } from "../format.js";
import { exportButtons } from "../parts/downloads.js";
import { asRequest } from "../parts/filters.js";
import { lastYearOf, scoreMeaning, suggestionList } from "../parts/forecast.js";
import { choiceField, fileChooser, inquiry, splitAt, textField, valuesOf } from "../parts/forms.js";
import { badge, card, empty, folded, heading, notice, paged, provenance, withSide } from "../parts/layout.js";
import { paperLine, personLine, placeOf } from "../parts/people.js";
import { region } from "../parts/region.js";
import { listFields } from "./suggestions.js";

const CONFLICTS_A_PAGE = 10;

// The files stay in this tab's memory, so that a visit to a profile does not lose them. No address can hold them.
let files = [];

const nothingYet = () =>
  empty(
    "Give their papers",
    "Choose their CV or a list of their papers, in any format that loads. Or give their ORCID or DOIs, which " +
      "are looked up in OpenAlex. Files are not kept, so choose them again after a reload.",
  );

function bodyOf({ doi, ...values }) {
  const body = new FormData();
  for (const [name, value] of Object.entries({ ...asRequest(values), doi: splitAt(/[\s;]+/, doi), files })) {
    for (const one of [value].flat()) body.append(name, one);
  }
  return body;
}

export async function newcomer(choices) {
  const { presets } = await get("conflict-rules");
  const results = region({ slow: "Reading their papers…" });
  const chosen = h("small", { role: "status" });
  const forget = h("button.small.plain", { type: "button", onclick: () => choose([]) }, "Remove");

  function list(values) {
    fill(chosen, files.length > 3 ? counted(files.length, "file") : files.map(({ name }) => name).join(", "));
    forget.hidden = !files.length;
    const call = { path: "newcomer/suggestions", body: bodyOf(values) };
    const hasPapers = files.length || values.orcid || values.doi;
    results.show(async () => (hasPapers ? answered(await ask(call), call) : nothingYet()));
  }

  function choose(given) {
    files = given;
    form.requestSubmit();
  }

  const form = inquiry({
    choices,
    action: "Find partners",
    live: true,
    onAsk: list,
    fields: [
      h(
        ".stack.tight",
        h(".row", fileChooser("Choose their papers or CV", { multiple: true }, choose), forget),
        chosen,
      ),
      textField("Their name", "name", { hint: "As on the papers.", "data-pasted": true }),
      textField("Their ORCID", "orcid", { "data-pasted": true }),
      textField("DOIs of their papers", "doi", { hint: "Separated by spaces.", "data-pasted": true }),
      folded(
        "Rules for conflicts",
        choiceField(
          "Rules",
          "rules",
          presets
            .map(({ rules }) => [rules.name, rules.title ?? rules.name])
            .sort(([a], [b]) => Number(b === "nsf") - Number(a === "nsf")),
        ),
        textField("As of", "on", { type: "date", hint: "Today, if empty." }),
      ),
      listFields(),
    ],
  });
  list(valuesOf(form));
  return [
    heading(
      "Someone who is not in the data",
      "Their likely partners and their conflicts. Nothing is stored.",
    ),
    withSide(form, results.element, "Who they are, and filters"),
  ];
}

/** @param {Api["NewcomerSuggestions"]} answer */
function answered(answer, call) {
  const { author, suggestions: rows, conflicts, possible, horizon, summary, notes, why_method } = answer;
  const found = [
    ...conflicts.map((one) => ({ ...one, mark: ["Conflict", "danger"] })),
    ...possible.map((one) => ({ ...one, mark: ["Possible conflict", "warning"] })),
  ];
  const marks = (row) =>
    found.filter((one) => one.author.id === row.author.id).map(({ mark }) => badge(...mark));
  const conflictRow = (one) =>
    h(
      "li.halves",
      h(".stack.tight", personLine(one.author), h("div", marks(one))),
      h(
        ".stack.tight",
        one.evidence.map(({ text, papers }) => [h("p", text), papers.slice(0, 1).map(paperLine)]),
      ),
    );
  return [
    card(
      { title: author.name, lead: placeOf(author), actions: exportButtons(call) },
      h(
        "ul.findings.stack.tight",
        summary.map((sentence) => h("li", sentence)),
      ),
    ),
    notes.map((note) => notice(note)),
    rows.length > 0 &&
      card(
        {
          title: "Likely new partners",
          lead: `People not found among their co-authors. ${scoreMeaning(horizon, lastYearOf(answer))}`,
        },
        suggestionList(rows, { marks }),
      ),
    found.length > 0 &&
      card(
        { title: "Conflicts with loaded people" },
        paged(found, CONFLICTS_A_PAGE, (some) => h("ul.list", some.map(conflictRow))),
      ),
    why_method && h("p.small.muted", why_method),
    provenance(answer),
  ];
}
