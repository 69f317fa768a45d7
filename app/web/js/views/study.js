// What the back-test and the studies share: their head, their forms and the way they run.

import { get } from "../api.js";
import { h } from "../dom.js";
import { asRequest, filterField, GROUPINGS } from "../parts/filters.js";
import { checkField, sideBySide, textField, yearsField } from "../parts/forms.js";
import { jobForm } from "../parts/job-form.js";
import { empty, folded, heading, tabs } from "../parts/layout.js";
import { report } from "./report.js";

export const evidenceHead = () => [
  heading("Evidence", "How often the forecasts are right, measured on your own data."),
  tabs({
    "/backtest": "Back-test",
    "/impact": "Impact of a programme",
    "/multiplex-study": "Multiplex study",
    "/classifier-study": "Classifier study",
    "/networks": "Networks by period",
  }),
];

/** `kind` names both the route and its jobs. The result is laid out by `report`, unless the study has a `render`. */
export const studyView = (study) => async (choices) => {
  const { kind, about, action, fields, request = asRequest, render = (job) => report(job, study) } = study;
  const parts = await jobForm({
    choices,
    kind,
    action,
    render,
    fields: [h("p.prose", about), fields(await get("periods"))],
    call: (values) => ({ path: kind, body: request(values) }),
    valuesFrom: ({ periods, k_min, ...values }) => ({
      ...values,
      k_min: k_min?.[0],
      periods: periods && [periods].flat().join(", "),
    }),
    first: empty("Not run yet", study.advice ?? "Check the years above, then run it."),
  });
  return [evidenceHead(), parts];
};

export const split = ({ train, test }, more) =>
  h(
    ".prose",
    sideBySide(
      yearsField("Learn from", "train", { value: train, required: true }),
      yearsField("Check against", "test", { value: test, required: true }),
      more,
    ),
  );

export function populations({ periods }) {
  const group = (prefix) => sideBySide(Object.keys(GROUPINGS).map((kind) => filterField(kind, { prefix })));
  return [
    h(".prose", textField("Periods", "periods", { value: periods.join(", "), required: true })),
    folded(
      "Study one group of people",
      group(""),
      checkField("Holds a PhD", "phd"),
      checkField("Has a CV loaded", "cv_owners"),
    ),
    folded("Compare with a second group", group("versus_")),
  ];
}
