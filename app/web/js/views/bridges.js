// The likeliest new pairs, overall or between two groups.

import { carried, linkTo, remember, withQuery } from "../address.js";
import { ask } from "../api.js";
import { h } from "../dom.js";
import { capitalised, count, counted } from "../format.js";
import { METHODS } from "../methods.js";
import { exportButtons } from "../parts/downloads.js";
import {
  asRequest,
  commonFilters,
  completing,
  GROUPINGS,
  learningYears,
  moreFilters,
  topField,
} from "../parts/filters.js";
import { cautions, forecast, scoreMeaning, whyLink } from "../parts/forecast.js";
import { choiceField, inquiry, textField, valuesOf } from "../parts/forms.js";
import { card, empty, folded, heading, notice, provenance, table, withSide } from "../parts/layout.js";
import { personLink, placeOf } from "../parts/people.js";
import { region } from "../parts/region.js";

const GROUPS_SHOWN = 100;
const GROUPS = { ...GROUPINGS, community: "Community on the map" };

/** The question that a form's values ask. */
const callOf = ({ first = "", second = "", reach = "", ...values }) => ({
  path: /** @type {const} */ ("bridges"),
  query: { ...asRequest(values), between: [first, second].filter(Boolean), across: reach === "across" },
});

/** @param {Api["Bridges"]} answer */
function scopeOf({ by, matches: [first, second], provenance: { parameters } }) {
  if (first) return `between ${first.name} and ${second?.name ?? `any other ${by}`}`;
  return parameters.across ? `across groups by ${by}` : "overall";
}

/** Where a pair stands among the bridges that `asked`, the query of a "Why?" link, lists. */
export async function bridgeStanding(asked, a, b) {
  const values = Object.fromEntries(new URLSearchParams(asked));
  const answer = await ask(callOf(values));
  const rank = answer.pairs.findIndex((one) => one.a.id === a.id && one.b.id === b.id) + 1;
  const place = rank ? `number ${rank} of the` : `no longer among the ${answer.pairs.length}`;
  return [
    `They are ${place} likeliest new pairs ${scopeOf(answer)}. Method: ${METHODS[answer.method]}. `,
    h("a", { href: linkTo("/bridges", values) }, "Back to the bridges"),
  ];
}

export function bridges(choices) {
  const results = region({ slow: "Searching every possible pair…" });

  // The map links here with the service's own name for the two groups.
  for (const [index, text] of choices.getAll("between").entries()) {
    const name = index ? "second" : "first";
    if (!choices.has(name)) choices.set(name, text);
  }
  if (choices.has("between"))
    remember({ ...Object.fromEntries(choices), ...carried(), between: "" }, { replace: true });

  function search(values) {
    const call = callOf(values);
    results.show(async () => answered(await ask(call), call, values, byCountry));
  }

  function byCountry() {
    form.elements.by.value = "country";
    form.requestSubmit();
  }

  const group = (label, name, placeholder) =>
    completing(textField(label, name, { placeholder }), () => form.elements.by.value);
  const form = inquiry({
    choices,
    action: "Find bridges",
    onAsk: search,
    fields: [
      choiceField("Group people by", "by", GROUPS),
      group("Between", "first", "Any"),
      group("And", "second", "Any other"),
      choiceField("With no group named, list", "reach", {
        all: "All pairs",
        across: "Only pairs across groups",
      }),
      topField([20, 50, 100, 250]),
      folded("Filters for both people", commonFilters()),
      moreFilters({ lists: false }), // lists of people are too long for a URL
      folded(
        "Years and method",
        learningYears(),
        choiceField("Method", "method", { maa: METHODS.maa, ...METHODS }),
      ),
    ],
  });
  search(valuesOf(form));
  return [
    heading(
      "Bridges",
      "The likeliest new pairs, overall or between two institutions, countries, regions, areas or communities.",
    ),
    withSide(form, results.element),
  ];
}

/** @param {Api["Bridges"]} answer */
function answered(answer, call, values, byCountry) {
  const { pairs, groups, by, matches, horizon, unknown_group, notes } = answer;
  const { years, method } = values;
  const why = { years, method, bridge: withQuery("", values).slice(1) };
  const meansCountries = matches.some((match) => match.is_country);
  // Words that match several groups say little of where someone is.
  const isLoose = (group) => matches.some((match) => match.total > 1 && match.name === group);
  const side = (person, group) =>
    h(
      ".paper",
      personLink(person),
      h(
        "small.one-line",
        { title: placeOf(person) },
        (isLoose(group) ? placeOf(person) : group) ?? "Not known",
      ),
    );
  const row = (one, index) =>
    h(
      "li.entry",
      h("span.rank", index + 1),
      h(
        ".grows",
        h(".halves", side(one.a, one.a_group), side(one.b, one.b_group)),
        h("p.reason", one.reason, " ", cautions(one)),
      ),
      h(".row", forecast(one, pairs[0]), whyLink(one.a, one.b, why)),
    );
  const figures = ["People", "Pairs listed", "Links that exist"];
  const grouping = GROUPS[by];
  return [
    meansCountries &&
      h("div", h("button.primary", { type: "button", onclick: byCountry }, "Group by country instead")),
    notes.map((note) => notice(note)),
    pairs.length
      ? card(
          {
            title: "The likeliest new pairs",
            lead: `${capitalised(scopeOf(answer))}. ${scoreMeaning(horizon)}`,
            actions: exportButtons(call),
          },
          h("ol.list", pairs.map(row)),
        )
      : empty("No new pairs", `None is forecast ${scopeOf(answer)}. Try wider groups, or fewer filters.`),
    card(
      {
        title: "Totals by group",
        lead: [
          `${counted(unknown_group, "person is", "people are")} in no known group, and someone in two counts in both. `,
          "Links that exist are pairs of co-authors from different groups, on papers of any size.",
          groups.length > GROUPS_SHOWN &&
            ` These are the first ${GROUPS_SHOWN} of ${count(groups.length)}; the Excel file has all.`,
        ],
      },
      groups.length > 0 &&
        table(
          "Totals by group",
          [grouping, ...figures],
          groups
            .slice(0, GROUPS_SHOWN)
            .map((one) => [one.name, ...[one.people, one.pairs, one.existing_links].map(count)]),
          figures,
        ),
    ),
    provenance(answer),
  ];
}
