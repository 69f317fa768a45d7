// Whom one researcher is likely to work with.

import { carried, linkTo } from "../address.js";
import { ask, authorPath, get } from "../api.js";
import { h, stylesheet } from "../dom.js";
import { exportButtons } from "../parts/downloads.js";
import {
  asRequest,
  commonFilters,
  learningYears,
  methodFields,
  moreFilters,
  topField,
} from "../parts/filters.js";
import { lastYearOf, scoreMeaning, suggestionList, whyLink } from "../parts/forecast.js";
import { checkField, inquiry, valuesOf } from "../parts/forms.js";
import { card, empty, folded, notice, provenance, withSide } from "../parts/layout.js";
import { region } from "../parts/region.js";
import { researcherHead } from "./researcher.js";

await stylesheet("suggestions");

const SIDE_BY_SIDE = 3;
const SCOPES = {
  other_institutions: ["Elsewhere", "At other institutions."],
  same_institution: ["Close by", "At their own institution."],
};

/** The fields that say where the suggested people work, and how well they know the asker. */
export const scopeFields = () => [
  checkField("Other institutions only", "other_institutions"),
  checkField("Same institution only", "same_institution"),
  checkField(
    "Worth introducing",
    "worth_introducing",
    "Close in topic, with no co-author in common. Those with no citation either way come first.",
  ),
];

export const listFields = () => [
  scopeFields(),
  commonFilters(),
  topField([10, 25, 50, 100]),
  moreFilters(),
  folded("Years and method", learningYears(), methodFields()),
];

/** Lists of people are too long for a URL. */
const callFor = (author, options) =>
  options.only || options.exclude
    ? { path: "suggestions", body: { ...options, authors: [author.id] } }
    : { path: authorPath(author.id, "/suggestions"), query: options };

export async function suggestions(choices) {
  const author = await get(authorPath(choices.get("author") ?? ""), { limit: 1 });
  const results = region({ slow: "Fitting the ranker to these years. This happens once for each period." });

  function list(values) {
    const { author: _, ...options } = asRequest(values);
    results.show(async () => {
      const call = callFor(author, options);
      const answer = await ask(call);
      const isSplit = answer.institution_known && !Object.keys(SCOPES).some((scope) => options[scope]);
      const halves = isSplit ? Object.keys(SCOPES).map((scope) => half(author, options, scope)) : [];
      return [isSplit && h(".scopes", await Promise.all(halves)), whole(answer, call, options)];
    });
  }

  const form = inquiry({
    choices,
    action: "Apply",
    live: true,
    onAsk: list,
    fields: [h("input", { type: "hidden", name: "author" }), listFields()],
  });
  list(valuesOf(form));
  return [researcherHead(author), withSide(form, results.element)];
}

/** The head of one scope's list. */
async function half(author, options, scope) {
  const [title, lead] = SCOPES[scope];
  const narrowed = { ...options, [scope]: true };
  const { suggestions: rows, notes } = await ask(callFor(author, { ...narrowed, top: SIDE_BY_SIDE }));
  const href = linkTo("/suggestions", { ...carried(), [scope]: true });
  const more =
    rows.length > 0 && h("a.small", { href, "aria-label": `More people ${title.toLowerCase()}` }, "More");
  return card(
    { title, lead, actions: more },
    rows.length
      ? suggestionList(rows, { action: (one) => whyLink(author, one.author, narrowed) })
      : h("p.muted", notes.at(-1)),
  );
}

/** @param {Api["Suggestions"]} answer */
function whole(answer, call, options) {
  const { author, suggestions: rows, horizon, why_method, notes } = answer;
  if (!rows.length) return [empty("No suggestions", notes.join(" ")), provenance(answer)];
  return [
    card(
      {
        title: "Likely new partners",
        lead: `People with whom they share no loaded paper up to ${lastYearOf(answer)}. ${scoreMeaning(horizon, lastYearOf(answer))}`,
        actions: exportButtons(call),
      },
      suggestionList(rows, { action: (one) => whyLink(author, one.author, options) }),
    ),
    notes.map((note) => notice(note)),
    why_method && h("p.small.muted", why_method),
    provenance(answer),
  ];
}
