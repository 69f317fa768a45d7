// Screens a panel of reviewers against applicants.

import { ask, get } from "../api.js";
import { h } from "../dom.js";
import { capitalised, count } from "../format.js";
import { exportButtons } from "../parts/downloads.js";
import { listField, listLine } from "../parts/filters.js";
import { choiceField, field, inquiry, sideBySide, textField, valuesOf } from "../parts/forms.js";
import { card, empty, folded, heading, notice, paged, provenance, tiles } from "../parts/layout.js";
import { personPicker } from "../parts/picker.js";
import { region } from "../parts/region.js";
import { conflictMatrix, findingsOf, partyLink, STATUSES, statusBadge } from "./conflict-matrix.js";

const PAGE = 15;
const DEFAULT_RULES = "nsf";

export async function conflicts(choices) {
  const { presets } = await get("conflict-rules");
  presets.sort((one, other) => (other.rules.name === DEFAULT_RULES) - (one.rules.name === DEFAULT_RULES));
  const results = region({
    first: empty(
      "Who is on the panel, and who applied?",
      "Paste both lists, open them from files, or add people one by one.",
    ),
  });

  function screen({ preset, own_rules, ...values }) {
    const call = { path: "conflicts", body: { ...values, rules: own_rules ?? preset } };
    results.show(async () => answered(await ask(call), call, identify));
  }

  function identify(entry, person) {
    for (const area of [form.elements.reviewers, form.elements.applicants]) {
      area.value = area.value
        .split("\n")
        .map((line) => (line.trim() === entry.trim() ? listLine(person) : line))
        .join("\n");
    }
    form.requestSubmit();
  }

  const ownRules = h("textarea.code", {
    name: "own_rules",
    rows: 8,
    spellcheck: "false",
    "data-pasted": true,
  });
  const copyPreset = () =>
    (ownRules.value = presets.find(({ rules }) => rules.name === form.elements.preset.value).text);
  const list = (label, name) => listField(label, name, { rows: 7, required: true, searchable: true });
  const form = inquiry({
    choices,
    action: "Screen for conflicts",
    onAsk: screen,
    fields: [
      h(".columns", list("Reviewers", "reviewers"), list("Applicants", "applicants")),
      h(
        ".prose",
        sideBySide(
          choiceField(
            "Rules",
            "preset",
            presets.map(({ rules }) => [
              rules.name,
              `${rules.name.toUpperCase()}: joint papers within ${rules.coauthorship.months} months`,
            ]),
          ),
          textField("As of", "on", { type: "date", value: new Date().toLocaleDateString("sv") }),
        ),
      ),
      folded(
        "Your own rules and block list",
        h(
          ".columns",
          field(
            "Your own rules",
            ownRules,
            "Anything written here replaces the rules chosen above.",
            h("button.small", { type: "button", onclick: copyPreset }, "Start from the chosen rules"),
          ),
          listField("Block list", "blocked", {
            rows: 8,
            placeholder: "On each line two people, or one who is barred from all",
          }),
        ),
      ),
    ],
  });
  if (form.checkValidity()) screen(valuesOf(form));
  return [
    heading(
      "Conflicts of interest",
      "Screen a panel for co-authorship, shared institutions and supervision with the applicants.",
    ),
    form,
    results.element,
  ];
}

function answered(answer, call, identify) {
  const people = [...answer.reviewers, ...answer.applicants];
  const unchecked = people.filter((one) => one.id === null || one.status === "not_checked");
  const partly = people.filter((one) => one.unchecked.length && !unchecked.includes(one));
  const findings = [
    ...answer.conflicts.map((pair) => ({ ...pair, status: "conflict" })),
    ...answer.possible.map((pair) => ({ ...pair, status: "possible" })),
  ];
  const gap = (one) =>
    h(
      "li.entry",
      h(".grows.paper", partyLink(one), h("div", one.unchecked.join(" "))),
      one.id === null &&
        h(
          ".compare",
          personPicker({
            label: "Say who is meant",
            firstTry: one.name,
            onPick: (person) => identify(one.entry, person),
          }),
        ),
    );
  const gaps = (entries) => paged(entries, PAGE, (page) => h("ul.list", page.map(gap)));
  const finding = (pair) =>
    h(
      "li.stack.tight",
      h(
        ".row",
        statusBadge(pair.status),
        h("span", partyLink(pair.reviewer), " reviewing ", partyLink(pair.applicant)),
      ),
      findingsOf(pair, { foldPapers: true }),
    );
  return [
    tiles({
      Pairs: answer.reviewers.length * answer.applicants.length,
      Conflicts: answer.conflicts.length,
      "Possible, for you to judge": answer.possible.length,
      "People not checked": unchecked.length,
    }),
    card(
      {
        title: "Matrix",
        lead: `Under the ${answer.rules.name} rules as of ${answer.on}. Choose a mark to see its evidence.`,
        actions: exportButtons(call),
      },
      conflictMatrix(answer, findings, new Set(unchecked)),
    ),
    answer.unchecked.length + unchecked.length + partly.length > 0 &&
      card(
        { title: "What could not be checked" },
        notice(
          h(
            "ul.findings",
            answer.unchecked.map((text) => h("li", capitalised(text))),
          ),
          "warning",
        ),
        unchecked.length > 0 && gaps(unchecked),
        partly.length > 0 && folded(`Checked only in part (${count(partly.length)})`, gaps(partly)),
      ),
    card(
      { title: "Findings" },
      findings.length
        ? paged(findings, PAGE, (page) => h("ul.list", page.map(finding)))
        : h("p", `${STATUSES.none_found.title}. That is no clearance.`),
    ),
    provenance(answer),
  ];
}
