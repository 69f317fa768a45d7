// Who fits a call for proposals, and which team would cover it.

import { ask } from "../api.js";
import { fill, h } from "../dom.js";
import { counted } from "../format.js";
import { exportButtons } from "../parts/downloads.js";
import {
  asRequest,
  commonFilters,
  learningYears,
  listField,
  moreFilters,
  topField,
} from "../parts/filters.js";
import { measure } from "../parts/forecast.js";
import { field, inquiry, numberField, sideBySide, splitAt, textField, valuesOf } from "../parts/forms.js";
import { badge, card, chips, empty, folded, heading, notice, provenance, tabs } from "../parts/layout.js";
import { paperLine, personLink, placeOf } from "../parts/people.js";
import { region } from "../parts/region.js";

const TABS = { "/call": "People who fit", "/team": "Build a team" };

const callView =
  ({ path, action, fields, advice, answered }) =>
  (choices) => {
    const prompt = () => empty("Describe the call", advice);
    const results = region({ first: prompt() });
    const tabBar = h("div");

    function search(values) {
      const { keywords, text } = values;
      fill(tabBar, tabs(TABS, { keywords, text }));
      const call = { path, body: { ...asRequest(values), keywords: splitAt(/[,;]/, keywords) } };
      results.show(async () => {
        if (!keywords && !text) return prompt();
        const answer = await ask(call);
        return [
          topics(answer),
          answered(answer, exportButtons(call)),
          answer.notes.map((note) => notice(note)),
          provenance(answer),
        ];
      });
    }

    const form = inquiry({
      choices,
      action,
      onAsk: search,
      fields: [
        textField("Keywords", "keywords", { hint: "Separated by commas." }),
        field("Or the call's text", h("textarea", { name: "text", rows: 5, placeholder: "Paste it here" })),
        fields(),
        folded("Filters", commonFilters(), learningYears()),
        moreFilters(),
      ],
    });
    search(valuesOf(form));
    return [
      heading(
        "Partners for a call",
        "Find people whose recent papers fit a call's topics, and a team that covers them.",
      ),
      tabBar,
      h(".with-side", form, results.element),
    ];
  };

const topics = (answer) =>
  answer.topics.length > 0 &&
  card(
    { title: "Topics of the call" },
    chips(
      answer.topics.map(({ name, people }) =>
        h("span.chip", name, h("small", ` · ${counted(people, "person", "people")}`)),
      ),
    ),
  );

const work = ({ author, topics: own, papers }, mark, adds) =>
  h(
    ".grows",
    h(".row", personLink(author), mark),
    h("small.one-line", placeOf(author)),
    adds && h("p.reason", h("strong", adds)),
    h("p.reason", own.map(({ topic, papers }) => `${counted(papers, "paper")} on ${topic}`).join("; ")),
    papers.length > 0 &&
      folded(
        "Evidence",
        h(
          "ul.stack.tight",
          papers.map((paper) => h("li", paperLine(paper))),
        ),
      ),
  );

export const callPartners = callView({
  path: "partners",
  action: "Find partners",
  advice: "Type a few keywords or paste its text. Each person comes with the papers that show their fit.",
  fields: () => topField([10, 25, 50, 100]),
  answered: ({ partners }, actions) =>
    partners.length
      ? card(
          {
            title: "People who fit",
            lead: "Fit, from 0 to 1, measures recent work on these topics. It says nothing of merit.",
            actions,
          },
          h(
            "ol.list",
            partners.map((one, index) =>
              h(
                "li.entry",
                h("span.rank", index + 1),
                work(one),
                measure(one.fit.toFixed(2), "fit", one.fit),
              ),
            ),
          ),
        )
      : empty("No one fits", "Try broader keywords, or fewer filters."),
});

export const team = callView({
  path: "team",
  action: "Build a team",
  advice: "Type its keywords or paste its text, and name anyone who is already on board.",
  fields: () => [
    listField("Fixed members", "members", { searchable: true }),
    numberField("People, at most", "size", { value: 5, max: 30 }),
    folded(
      "Limits on places",
      sideBySide(
        numberField("Most from one institution", "max_per_institution"),
        numberField("Most from one country", "max_per_country"),
      ),
      sideBySide(
        numberField("Fewest institutions", "min_institutions"),
        numberField("Fewest countries", "min_countries"),
      ),
    ),
  ],
  answered: ({ fits, why_not, members }, actions) => [
    fits
      ? notice("This team covers every topic within the limits.", "good")
      : notice([h("strong", "No team fits. "), why_not.join(" ")], "warning"),
    members.length > 0 &&
      card(
        { title: fits ? "Team" : "The nearest team", actions },
        h(
          "ul.list",
          members.map((one) => h("li.entry", work(one, one.fixed && badge("Fixed member"), one.adds))),
        ),
      ),
  ],
});
