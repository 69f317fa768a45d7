// Runs the back-test and the two published studies on the loaded data.

import { current, remember } from "../address.js";
import { ask, get } from "../api.js";
import { h } from "../dom.js";
import { counted, percent } from "../format.js";
import { METHODS } from "../methods.js";
import { asRequest, filterField, GROUPINGS } from "../parts/filters.js";
import { checkField, inquiry, numberField, sideBySide, textField, yearsField } from "../parts/forms.js";
import { follow, isOpen } from "../parts/jobs.js";
import { empty, folded, heading, tabs, tiles } from "../parts/layout.js";
import { region } from "../parts/region.js";
import { report } from "./report.js";

const TABS = {
  "/backtest": "Back-test",
  "/multiplex-study": "Multiplex study",
  "/classifier-study": "Classifier study",
  "/networks": "Networks by period",
};
const JOBS_SEARCHED = 200;

/** `kind` names both the route and its jobs. The view shows the address's job, or else the latest. */
const studyView = (study) => async (choices) => {
  const { kind, about, action, fields, request = asRequest } = study;
  const [defaults, { jobs }] = await Promise.all([get("periods"), get("jobs", { limit: JOBS_SEARCHED })]);
  const results = region({
    first: empty("Not run yet", "The years above are chosen to suit the loaded papers."),
  });

  function show(start) {
    results.show(async (interim) => {
      const job = await start();
      if (results.element.isConnected) {
        remember({ ...Object.fromEntries(current().choices), job: job.id }, { replace: true });
      }
      return report(await follow(job, interim), study);
    });
  }

  const form = inquiry({
    choices,
    action,
    fields: [h("p.prose", about), fields(defaults)],
    onAsk: (values) => show(() => ask({ path: kind, body: request(values) })),
  });
  const earlier =
    choices.get("job") ?? jobs.find((job) => job.kind === kind && (isOpen(job) || job.status === "done"))?.id;
  if (earlier) show(() => get(`jobs/${encodeURIComponent(earlier)}`));
  return [
    heading("Evidence", "How often the forecasts are right, measured on your own data."),
    tabs(TABS),
    form,
    results.element,
  ];
};

const split = ({ train, test }, more) =>
  h(
    ".prose",
    sideBySide(
      yearsField("Learn from", "train", { value: train, required: true }),
      yearsField("Check against", "test", { value: test, required: true }),
      more,
    ),
  );

function populations({ periods }) {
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

export const backtest = studyView({
  kind: "backtest",
  about:
    "Makes the suggestions that you would have seen at the end of the earlier years, and counts how many of " +
    "those pairs then wrote their first paper together.",
  action: "Run the back-test",
  fields: (defaults) => split(defaults, numberField("Suggestions each", "top", { value: 10, max: 200 })),
  headline: ({ methods, years_ahead }) => [
    h("h2", `Suggestions that came true within ${counted(years_ahead, "year")}`),
    tiles(
      Object.fromEntries(
        Object.entries(methods)
          .filter(([, result]) => result.suggestions)
          .map(([method, { hits, suggestions }]) => [
            METHODS[method] ?? "Most connected people",
            percent(hits / suggestions),
          ]),
      ),
    ),
  ],
  featured: [
    [/^hits$/, "A longer bar means that more of a method's suggestions became first joint papers."],
    [/^reliability$/, "Whether the ranker's chances can be taken at their word."],
  ],
});

export const multiplexStudy = studyView({
  kind: "study",
  about:
    "Scores every pair of established authors by co-authorship, citations and keywords, alone and combined " +
    "(multiplex Adamic-Adar, MAA), and compares how well each foresees new links.",
  action: "Run the study",
  fields: (defaults) =>
    split(defaults, numberField("Co-authors, at least", "k_min", { value: 3, required: true })),
  request: (values) => ({ ...values, k_min: [values.k_min] }),
  featured: [
    [
      /roc-multiplex$/,
      "The nearer a curve is to the top left, the better it tells future partners from other pairs.",
    ],
    [
      /eta-auc$/,
      "η weighs the layers: r citations, k keywords, and co-authorship the rest. Brighter is better.",
    ],
    [/\d-precision$/, "The share of each method's top pairs who did write together."],
    [/\d-triads$/, "Which kinds of indirect link lay behind the new collaborations."],
  ],
});

export const classifierStudy = studyView({
  kind: "classify",
  about:
    "Trains five classifiers to tell which pairs will write together in the next period. Each is tested twice: " +
    "on a balanced sample (study), and on first-time pairs at their true, far lower rate (forward).",
  action: "Run the study",
  fields: populations,
  headline: ({ protocols: { study, forward } }) =>
    tiles({
      "Pairs that link, in the balanced sample": percent(study.base_rate),
      "Pairs that link, in life": `1 in ${Math.round(1 / forward.base_rate).toLocaleString("en")}`,
    }),
  featured: [
    [/^precision$/, "The share of predicted pairs who did write together."],
    [/^importance$/, "Which facts about a pair a random forest leans on most."],
    [/^roc-/, ""],
  ],
});

export const networks = studyView({
  kind: "networks",
  about: "Counts and draws the co-authorship network of each period, by region, to show how it grows.",
  action: "Draw the networks",
  fields: populations,
  featured: [[/^(network-|regions)/, ""]],
});
