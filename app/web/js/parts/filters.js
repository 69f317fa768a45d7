// The fields that narrow down people, and the request that they make.

import { get } from "../api.js";
import { fill, h, newId } from "../dom.js";
import { capitalised, counted, yearSpan } from "../format.js";
import { METHODS } from "../methods.js";
import { service } from "../service.js";
import { checkField, choiceField, numberField, sideBySide, splitAt, textField, yearsField } from "./forms.js";
import { folded } from "./layout.js";
import { listField } from "./list-field.js";
import { afterTyping } from "./picker.js";

const REPEATABLE = /^(versus_)?(country|state|region|institution|area|topic|funder|community)$/;

export const GROUPINGS = {
  institution: "Institution",
  country: "Country",
  state: "State",
  region: "Region of Brazil",
  area: "Knowledge area",
};

/** A form's values as the service takes them. */
export const asRequest = (values) =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      REPEATABLE.test(name) ? splitAt(";", value) : value,
    ]),
  );

/** Offers the loaded values of the filter `kind()` as one types in a field. */
export function completing(element, kind) {
  const input = element.querySelector("input");
  const options = h("datalist", { id: newId() });
  async function offer() {
    const [, earlier, q] = input.value.match(/^(.*;\s*)?(.*)$/);
    // Completion is a convenience: what is wrong with a value is said when the form is sent.
    const { values } = await get("filter-values", { field: kind(), q, limit: 12 }).catch(() => ({
      values: [],
    }));
    fill(
      options,
      values.map(({ label, people }) =>
        h("option", { value: (earlier ?? "") + label }, counted(people, "person", "people")),
      ),
    );
  }
  input.setAttribute("list", options.id);
  input.addEventListener("focus", offer);
  input.addEventListener("input", afterTyping(offer));
  element.append(options);
  return element;
}

export const filterField = (kind, { prefix = "", hint = "" } = {}) =>
  completing(textField(GROUPINGS[kind] ?? capitalised(kind), prefix + kind, { hint }), () => kind);

export const learningYears = () =>
  yearsField("Years to learn from", "years", {
    placeholder: yearSpan(service.stats.first_year, service.stats.last_year),
  });

export const methodFields = () => [
  choiceField("Method", "method", { "": "Best for this data", ...METHODS }),
  textField("Layer weights (η)", "eta", {
    placeholder: "c=0.85,r=0.1,k=0.05",
    hint: "For multiplex Adamic-Adar.",
  }),
];

export const commonFilters = () => [
  filterField("topic"),
  filterField("institution"),
  filterField("country", { hint: "Separate several values with semicolons." }),
];

export const moreFilters = ({ lists = true } = {}) =>
  folded(
    "More filters",
    sideBySide(filterField("state"), filterField("region")),
    filterField("funder", { hint: "Named on one of their papers." }),
    filterField("area", { hint: "As named in Lattes CVs." }),
    numberField("Published in the last … years", "active_within"),
    sideBySide(
      numberField("Career years, least", "min_career_age", { min: 0 }),
      numberField("Career years, most", "max_career_age", { min: 0 }),
    ),
    checkField("Holds a PhD", "phd"),
    checkField("Has a CV loaded", "cv_owners"),
    lists && [
      listField("Only these people", "only", { "data-pasted": false }),
      listField("Leave out", "exclude", { "data-pasted": false }),
    ],
  );

export const topField = (sizes) =>
  choiceField(
    "How many",
    "top",
    sizes.map((size) => [size, `${size}`]),
  );
