// The likeliest new pairs, overall or between two groups.

import { ask } from "../api.js";
import { h } from "../dom.js";
import { count, counted, countryName } from "../format.js";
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

export function bridges(choices) {
  const results = region({ slow: "Searching every possible pair…" });

  function search({ first, second, reach, ...values }) {
    const query = {
      ...asRequest(values),
      between: [first, second].filter(Boolean),
      across: reach === "across",
    };
    const call = { path: "bridges", query };
    results.show(async () => answered(await ask(call), call));
  }

  const group = (label, name, placeholder) =>
    completing(textField(label, name, { placeholder }), () => form.elements.by.value);
  const form = inquiry({
    choices,
    action: "Find bridges",
    onAsk: search,
    fields: [
      choiceField("Group people by", "by", GROUPINGS),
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
      "The likeliest new pairs, overall or between two institutions, countries, regions or areas.",
    ),
    withSide(form, results.element),
  ];
}

function answered(answer, call) {
  const { pairs, groups, by, horizon, unknown_group, notes } = answer;
  const { years, method } = call.query;
  const named = (group) => (by === "country" ? countryName(group) : group);
  const side = (person, group) =>
    h(
      ".paper",
      personLink(person),
      h("small.one-line", { title: placeOf(person) }, named(group) ?? "Not known"),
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
      h(".row", forecast(one, pairs[0]), whyLink(one.a, one.b, { years, method })),
    );
  const figures = ["People", "Pairs listed", "Links that exist"];
  const grouping = GROUPINGS[by];
  return [
    notes.map((note) => notice(note)),
    pairs.length
      ? card(
          { title: "The likeliest new pairs", lead: scoreMeaning(horizon), actions: exportButtons(call) },
          h("ol.list", pairs.map(row)),
        )
      : empty("No pairs", "Nothing links people of these groups yet. Try wider groups, or fewer filters."),
    card(
      {
        title: "Totals by group",
        lead: [
          `The group of ${counted(unknown_group, "person", "people")} is not known. Links that exist are co-authorships with the other groups.`,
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
            .map((one) => [named(one.name), ...[one.people, one.pairs, one.existing_links].map(count)]),
          figures,
        ),
    ),
    provenance(answer),
  ];
}
