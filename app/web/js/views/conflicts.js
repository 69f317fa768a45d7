// Screens a panel of reviewers against applicants.

import { ask, get } from "../api.js";
import { h } from "../dom.js";
import { choiceField, field, inquiry, sideBySide, textField, valuesOf } from "../parts/forms.js";
import { empty, folded, heading } from "../parts/layout.js";
import { listField } from "../parts/list-field.js";
import { rewrite, withMeaning } from "../parts/list-text.js";
import { region } from "../parts/region.js";
import { screenResults } from "./conflict-results.js";

const DEFAULT_RULES = "nsf";

export async function conflicts(choices) {
  const { presets } = await get("conflict-rules");
  presets.sort(
    (one, other) => Number(other.rules.name === DEFAULT_RULES) - Number(one.rules.name === DEFAULT_RULES),
  );
  const results = region({
    first: empty(
      "Who is on the panel, and who applied?",
      "Paste both lists, open them from files, or add people one by one.",
    ),
  });

  function screen(values) {
    const { preset, own_rules, ...lists } = values;
    const body = { ...lists, rules: own_rules ?? preset };
    results.show(async () => screenResults(await ask({ path: "conflicts", body }), sayWhoIsMeant));
  }

  function sayWhoIsMeant(list, entry, id) {
    const area = form.elements[list];
    rewrite(area, withMeaning(area.value, entry.key, id));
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
            presets.map(({ rules }) => [rules.name, rules.title]),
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
            ofPairs: true,
            placeholder:
              "On each line someone, then the people or proposals they are barred from. Alone: barred from all",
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
