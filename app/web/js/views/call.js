// Who fits a call for proposals, and which team would cover it.

import { ask, get } from "../api.js";
import { h, stylesheet } from "../dom.js";
import { counted, joined } from "../format.js";
import { exportButtons } from "../parts/downloads.js";
import { careerOf, documentField, FIT_HELP, matchBadge, papersFold } from "./call-parts.js";
import { asRequest, commonFilters, learningYears, moreFilters, topField } from "../parts/filters.js";
import { measure } from "../parts/forecast.js";
import { inquiry, numberField, sideBySide, splitAt, textField, valuesOf } from "../parts/forms.js";
import { run } from "../parts/jobs.js";
import { badge, card, empty, folded, heading, notice, provenance, tabs, withSide } from "../parts/layout.js";
import { listField } from "../parts/list-field.js";
import { personLink, placeOf } from "../parts/people.js";
import { region } from "../parts/region.js";
import { ruleFields, withRules } from "./call-rules.js";
import { reading } from "./call-reading.js";

await stylesheet("calls");

const TABS = { "/call": "People who fit", "/team": "Build a team" };
const SEPARATOR = /[,;]/;

function requestOf(values) {
  const { rules, on, blocked, ...body } = /** @type {any} */ (withRules(asRequest(values)));
  return {
    ...body,
    ...(body.free_of_conflict && { rules, on, blocked }),
    keywords: splitAt(SEPARATOR, values.keywords),
    without: values.text ? splitAt(SEPARATOR, values.without) : [],
  };
}

/** The first search by text encodes the papers, which takes long enough to need a progress bar. */
async function encodeFirst({ text, only, years }, interim) {
  if (text && !only && (await get("encoding", { years })).waiting > 0)
    await run({ path: "encoding", body: { years } }, interim);
}

const callView =
  ({ path, action, fields, advice, answered }) =>
  async (choices) => {
    const prompt = () => empty("Describe the call", advice);
    const results = region({ first: prompt() });

    function search(values) {
      const call = { path, body: requestOf(values) };
      results.show(async (interim) => {
        if (!values.keywords && !values.text && !values.topic) return prompt();
        await encodeFirst(values, interim);
        const answer = await ask(call);
        return [
          reading(answer, call.body, change),
          answer.notes.map((note) => notice(note, note.includes("fits this call") && "warning")),
          answered(answer, exportButtons(call)),
          provenance(answer),
        ];
      });
    }

    function change(lists) {
      for (const [name, items] of Object.entries(lists)) form.elements[name].value = items.join(", ");
      form.requestSubmit();
    }

    const text = h("textarea", { name: "text", rows: 6, placeholder: "Paste it whole" });
    const without = h("input", { type: "hidden", name: "without" });
    // Removed topics belong to the text that they were removed from.
    for (const event of ["input", "opened"]) text.addEventListener(event, () => (without.value = ""));
    const form = inquiry({
      choices,
      action,
      onAsk: search,
      fields: [
        documentField("The call's text", text, {
          path: "call-text",
          part: "file",
          choosers: { "Open a file": { accept: ".pdf,.docx,.txt,.md" } },
          hint: "Matched by meaning. Its rules and exclusions are set aside.",
        }),
        without,
        textField("Keywords", "keywords", {
          hint: "Separated by commas. Alone, or to add topics to a text.",
        }),
        fields(),
        folded("Filters", commonFilters(), learningYears()),
        moreFilters(),
        folded(
          "Conflicts of interest",
          listField("Free of conflict with", "free_of_conflict", { searchable: true }),
          await ruleFields((...pair) => pair),
        ),
      ],
    });
    search(valuesOf(form));
    return [
      heading(
        "Partners for a call",
        "Find people whose papers fit a call, and a team that covers its topics.",
      ),
      tabs(TABS, {}),
      withSide(form, results.element, "The call"),
    ];
  };

const workOnTopic = ({ topic, papers, by_meaning }) =>
  `${counted(papers, "paper")} ${by_meaning ? "on or near" : "on"} ${topic}`;

/** @param {Api["Partner"]} partner */
const work = ({ author, career, topics, papers }, evidence, mark, ...more) =>
  h(
    ".grows",
    h(".row", personLink(author), mark),
    h("small.one-line", placeOf(author)),
    h("small.line", careerOf(career)),
    more,
    h("p.reason", topics.map(workOnTopic).join("; ")),
    papersFold(evidence, papers),
  );

const partnerItem = (one, index) =>
  h(
    "li.entry",
    h("span.rank", index + 1),
    work(one, one.match ? "Closest papers" : "Evidence", matchBadge(one.match)),
    measure(one.fit.toFixed(one.match ? 3 : 2), "fit", one.fit),
  );

/** @param {Api["Partners"]} answer */
function partnersCard({ partners, anyone_fits, passages }, actions) {
  const items = partners.map(partnerItem);
  const remote = anyone_fits ? items.splice(partners.filter(({ match }) => match !== "remote").length) : [];
  const lead = passages.length
    ? FIT_HELP
    : "Fit, from 0 to 1, measures recent work on these topics. It says nothing of merit.";
  return card(
    { title: anyone_fits ? "People who fit" : "The nearest people", lead, actions },
    h("ol.list", items),
    remote.length > 0 && folded(`${remote.length} more, whose work is remote`, h("ol.list", remote)),
  );
}

export const callPartners = callView({
  path: "partners",
  action: "Find partners",
  advice: "Paste its text or type a few keywords. Each person comes with the papers that show their fit.",
  fields: () => topField([10, 25, 50, 100]),
  answered: (answer, actions) =>
    answer.partners.length
      ? partnersCard(answer, actions)
      : empty("No one fits", "Try broader keywords, or fewer filters."),
});

export const team = callView({
  path: "team",
  action: "Build a team",
  advice: "Paste its text or type its keywords, and name anyone who is already on board.",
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
  answered: (/** @type {Api["Team"]} */ { fits, why_not, members }, actions) => [
    fits
      ? notice("This team covers every topic within the limits.", "good")
      : notice([h("strong", "No team fits. "), why_not.join(" ")], "warning"),
    members.length > 0 &&
      card(
        { title: fits ? "Team" : "The nearest team", actions },
        h(
          "ul.list",
          members.map((one) =>
            h(
              "li.entry",
              work(
                one,
                "Evidence",
                one.fixed && badge("Fixed member"),
                one.other_institutions.length > 0 &&
                  h("small.line", `Also at ${joined(one.other_institutions, "; ")}`),
                h("p.reason", "In this team: ", h("strong", one.adds)),
              ),
            ),
          ),
        ),
      ),
  ],
});
