// The fields that choose conflict rules, and the part of a request that they make.

import { get } from "../api.js";
import { h } from "../dom.js";
import { choiceField, field, sideBySide, textField } from "../parts/forms.js";
import { folded } from "../parts/layout.js";
import { listField } from "../parts/list-field.js";
import { rewrite } from "../parts/list-text.js";

const DEFAULT_RULES = "nsf";

/** `arrange` lays out each pair of fields: side by side in a wide form, or one above the other. */
export async function ruleFields(arrange = (...fields) => h(".columns", fields)) {
  const { presets } = await get("conflict-rules");
  const isDefault = ({ rules }) => Number(rules.name === DEFAULT_RULES);
  const preset = choiceField(
    "Rules",
    "preset",
    presets
      .toSorted((one, other) => isDefault(other) - isDefault(one))
      .map(({ rules }) => [rules.name, rules.title]),
  );
  const own = h("textarea.code", { name: "own_rules", rows: 8, spellcheck: "false", "data-pasted": true });
  const copyPreset = () =>
    rewrite(own, presets.find(({ rules }) => rules.name === preset.querySelector("select").value).text);
  return [
    h(
      ".prose",
      sideBySide(
        preset,
        textField("As of", "on", { type: "date", value: new Date().toLocaleDateString("sv") }),
      ),
    ),
    folded(
      "Your own rules and block list",
      arrange(
        field(
          "Your own rules",
          own,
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
  ];
}

/** A form's values, with the rules as the service takes them. */
export const withRules = ({ preset = undefined, own_rules = undefined, ...values }) => ({
  ...values,
  rules: own_rules ?? preset,
});
