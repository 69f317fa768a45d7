// Screens a panel of reviewers against applicants.

import { ask } from "../api.js";
import { h } from "../dom.js";
import { inquiry, valuesOf } from "../parts/forms.js";
import { empty, heading } from "../parts/layout.js";
import { listField } from "../parts/list-field.js";
import { rewrite, withMeaning } from "../parts/list-text.js";
import { region } from "../parts/region.js";
import { ruleFields, withRules } from "./call-rules.js";
import { screenResults } from "./conflict-results.js";

export async function conflicts(choices) {
  const results = region({
    first: empty(
      "Who is on the panel, and who applied?",
      "Paste both lists, open them from files, or add people one by one.",
    ),
  });

  function screen(values) {
    const body = /** @type {Api["ConflictsRequest"]} */ (withRules(values));
    results.show(async () => screenResults(await ask({ path: "conflicts", body }), sayWhoIsMeant));
  }

  function sayWhoIsMeant(list, entry, id) {
    const area = form.elements[list];
    rewrite(area, withMeaning(area.value, entry.key, id));
    form.requestSubmit();
  }

  const list = (label, name) => listField(label, name, { rows: 7, required: true, searchable: true });
  const form = inquiry({
    choices,
    action: "Screen for conflicts",
    onAsk: screen,
    fields: [
      h(".columns", list("Reviewers", "reviewers"), list("Applicants", "applicants")),
      await ruleFields(),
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
