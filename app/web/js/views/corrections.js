// Making corrections, and those in force.

import { get } from "../api.js";
import { h } from "../dom.js";
import { capitalised, count, counted, moment } from "../format.js";
import { exportButtons } from "../parts/downloads.js";
import { choiceField, field, valuesOf } from "../parts/forms.js";
import { jobRegion } from "../parts/jobs.js";
import { badge, card, empty, folded, notice, paged } from "../parts/layout.js";
import { region } from "../parts/region.js";
import { mayChangeData } from "../service.js";
import { dataHead } from "./data.js";

const PAGE = 15;

const ACTIONS = {
  alias: "Institution",
  apart: "Institution",
  exclude: "Ignored",
  prefer: "Version",
  erase: "Erased",
};

/** A region that makes corrections, one batch at a time, says what they did and offers to take them back. */
export function corrector(afterwards) {
  /** @param {Api["Corrected"]} result */
  function outcomeOf({ made, undone, notes }) {
    afterwards();
    if (undone.length) return notice(`${counted(undone.length, "correction")} undone.`, "good");
    const undo = h("button.small", { onclick: () => correct({ undo: made.map(({ id }) => id) }) }, "Undo");
    return [
      h(".notice.good.row.apart", { role: "status" }, `${counted(made.length, "correction")} made.`, undo),
      notes.map((note) => notice(note, "warning")),
    ];
  }
  const outcome = jobRegion({ render: (job) => outcomeOf(job.result) });
  function correct(body) {
    scrollTo(0, 0);
    outcome.start({ path: "corrections", body });
  }
  return { element: outcome.element, correct };
}

const TERM_CORRECTIONS = {
  synonym: ["Count a keyword as another", (keyword, preferred) => ({ keyword, preferred })],
  exclude: ["Ignore a keyword", (keyword) => ({ keywords: [keyword] })],
  alias: ["Count an institution as another", (institution, preferred) => ({ institution, preferred })],
};

function termForm(correct) {
  const titles = Object.entries(TERM_CORRECTIONS).map(([action, [title]]) => [action, title]);
  const preferred = h("input", { name: "preferred", required: true });
  function submit(event) {
    event.preventDefault();
    const values = valuesOf(form);
    correct({ [values.action]: [TERM_CORRECTIONS[values.action][1](values.term, values.preferred)] });
  }
  const form = h(
    "form.stack.prose",
    { onsubmit: submit, onchange: () => (preferred.disabled = valuesOf(form).action === "exclude") },
    choiceField("Correction", "action", titles),
    field("Keyword or institution", h("input", { name: "term", required: true })),
    field("Count it as", preferred),
    h("div", h("button.primary", "Make the correction")),
  );
  return h(".card", folded("Correct a keyword or an institution", form));
}

export function corrections() {
  const list = region();
  const { element, correct } = corrector(showList);

  /** @param {Api["CorrectionSummary"]} correction */
  const row = ({ id, action, description, made_at, lapse, can_be_undone }) =>
    h(
      "li.entry",
      badge(ACTIONS[action] ?? capitalised(action)),
      h(
        ".grows.paper",
        h("div", description),
        h("small", moment(made_at)),
        lapse && notice(`Does not apply. ${lapse}`, "warning"),
      ),
      mayChangeData() &&
        can_be_undone &&
        h("button.small", { onclick: () => correct({ undo: [id] }) }, "Undo"),
    );

  function showList() {
    list.show(async () => {
      const made = (await get("corrections")).corrections.reverse();
      if (!made.length) {
        return empty(
          "No corrections yet",
          "Merge people under Likely duplicates. Split or hide someone on their profile.",
        );
      }
      const lapsed = made.filter(({ applies }) => !applies).length;
      return card(
        {
          title: `${count(made.length - lapsed)} in force${lapsed ? `, ${count(lapsed)} not` : ""}`,
          lead: "They outlive later loads. The newest come first.",
          actions: exportButtons({ path: "corrections" }),
        },
        paged(made, PAGE, (page) => h("ul.list", page.map(row))),
      );
    });
  }

  showList();
  return [dataHead(), element, list.element, mayChangeData() && termForm(correct)];
}
