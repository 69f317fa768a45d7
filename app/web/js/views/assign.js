// Assigns reviewers to a round of proposals.

import { digest, go, setAside } from "../address.js";
import { ask } from "../api.js";
import { h, stylesheet } from "../dom.js";
import { confirmed } from "../parts/dialogs.js";
import { documentField } from "./call-parts.js";
import { field, numberField, sideBySide, yearsField } from "../parts/forms.js";
import { jobForm } from "../parts/job-form.js";
import { empty, folded, heading } from "../parts/layout.js";
import { listField } from "../parts/list-field.js";
import { rewrite } from "../parts/list-text.js";
import { ruleFields, withRules } from "./call-rules.js";
import { assignResults } from "./assign-results.js";

await stylesheet("calls");

const confidential = (name, attributes) =>
  h("textarea", { name, rows: 3, spellcheck: "false", "data-pasted": true, ...attributes });

const quoted = (cell) => (/[",;|\t]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

/** Every revision of a round is a job of its own. This tab notes them, so that they are deleted together. */
function jobsOfTheRound({ id, result }) {
  const key = `round-${digest(result.proposals.map((one) => one.id + one.title).join())}`;
  const ids = [...new Set([...JSON.parse(sessionStorage.getItem(key) ?? "[]"), id])];
  sessionStorage.setItem(key, JSON.stringify(ids));
  return ids;
}

export async function assign(choices) {
  const proposals = confidential("proposals", {
    rows: 7,
    required: true,
    wrap: "off",
    placeholder: "A table with Id, Title, Abstract and Applicants, pasted from a spreadsheet",
  });
  const [fixed, declined, previous] = ["fixed", "declined", "previous"].map((name) =>
    confidential(name, { placeholder: "On each line a proposal's id, then a reviewer" }),
  );
  proposals.addEventListener("opened", () => rewrite(previous, ""));

  /** @param {Api["Assignments"]} result */
  function revise(result, pair, list) {
    const names = result.loads.map(({ reviewer }) => reviewer.name);
    const isUnique = (name) => names.indexOf(name) === names.lastIndexOf(name);
    const lineOf = ({ proposal, reviewer: { id, name } }) =>
      [proposal, isUnique(name) ? name : id].map(quoted).join(", ");
    const line = lineOf(pair);
    for (const area of [fixed, declined]) {
      const others = area.value.split("\n").filter((one) => one && one !== line);
      area.value = (area.name === list ? [...others, line] : others).join("\n");
    }
    previous.value = result.assignments.map(lineOf).join("\n");
    previous.closest("details").open = true;
    form.requestSubmit();
  }

  async function forget(ids) {
    const consequence = "Its results are deleted from the service, and its proposals from this tab.";
    if (!(await confirmed("Delete this round?", consequence, "Delete"))) return;
    for (const id of ids)
      await ask({ path: `/api/v1/jobs/${id}`, method: "DELETE", query: { forget: true } }).catch((error) => {
        if (error.status !== 404) throw error;
      });
    sessionStorage.removeItem(setAside(proposals.value.trim()));
    sessionStorage.removeItem("left-/assign");
    go("/assign");
  }

  function render(job) {
    const ids = jobsOfTheRound(job);
    const onRevise = proposals.value && ((pair, list) => revise(job.result, pair, list));
    return assignResults(job, onRevise, () => forget(ids));
  }

  const [form, results] = await jobForm({
    choices,
    action: "Assign reviewers",
    call: (values) => ({ path: "assign", body: withRules(values) }),
    render,
    first: empty(
      "Which proposals, and which reviewers?",
      "Open a spreadsheet or a folder of PDF, Word or text files, and list the pool.",
    ),
    fields: [
      h(
        ".columns",
        documentField("Proposals", proposals, {
          path: "proposals",
          part: "files",
          choosers: { "Open files": { multiple: true }, "Open a folder": { webkitdirectory: true } },
          hint: "Their text goes only to this service, which keeps ids, titles and applicants until you delete the round.",
        }),
        listField("Reviewers", "reviewers", {
          rows: 7,
          required: true,
          searchable: true,
          placeholder: "Names, ORCIDs or ids; or a table, which may have a Capacity column",
        }),
      ),
      h(
        ".prose",
        sideBySide(
          numberField("Reviewers a proposal", "per_proposal", { value: 3, max: 10 }),
          numberField("Most for one reviewer", "max_load", { placeholder: "Lowest possible" }),
          numberField("Reserves", "reserves", { value: 2, min: 0, max: 10 }),
        ),
      ),
      await ruleFields(),
      folded(
        "Fixed and declined pairs",
        h(
          ".columns",
          field("Fixed pairs", fixed),
          field("Declined pairs", declined),
          field(
            "Previous assignment",
            previous,
            "It is changed as little as possible. Empty it to start afresh.",
          ),
        ),
      ),
      folded(
        "More choices",
        h(
          ".prose",
          sideBySide(
            numberField("Lowest fit", "min_fit", { min: 0, max: 1, step: 0.01 }),
            yearsField("Years of the reviewers' papers", "years"),
          ),
        ),
      ),
    ],
  });
  return [
    heading("Assign reviewers", "Give every proposal of a round the best reviewers with no conflict found."),
    form,
    results,
  ];
}
