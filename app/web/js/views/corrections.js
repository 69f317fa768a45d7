// Reviewing people who may be one, and the corrections in force.

import { linkTo, remember } from "../address.js";
import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { capitalised, count, counted, moment } from "../format.js";
import { exportButtons } from "../parts/downloads.js";
import { choiceField, field, valuesOf } from "../parts/forms.js";
import { run } from "../parts/jobs.js";
import { badge, card, chips, empty, folded, notice, paged, pager } from "../parts/layout.js";
import { distinguishing, personLink } from "../parts/people.js";
import { region } from "../parts/region.js";
import { mayChangeData } from "../service.js";
import { dataHead } from "./data.js";

const PAGE = 15;
const EXPORT_LIMIT = 1000;

/** A region that makes corrections, says what they did and offers to take them back. */
function corrector(afterwards) {
  const outcome = region();
  function correct(body) {
    scrollTo(0, 0);
    outcome.show(async (interim) => {
      const { made, undone, notes } = (await run({ path: "corrections", body }, interim)).result;
      afterwards();
      if (undone.length) return notice(`${counted(undone.length, "correction")} undone.`, "good");
      const undo = h("button.small", { onclick: () => correct({ undo: made.map(({ id }) => id) }) }, "Undo");
      return [
        h(".notice.good.row.apart", { role: "status" }, `${counted(made.length, "correction")} made.`, undo),
        notes.map((note) => notice(note, "warning")),
      ];
    });
  }
  return { element: outcome.element, correct };
}

export function duplicates(choices) {
  const author = choices.get("author");
  const ticked = new Map();
  const list = region({ slow: "Comparing everyone's names, co-authors and institutions…" });
  const { element, correct } = corrector(() => {
    ticked.clear();
    turnTo(0);
  });
  const merge = h("button.primary", { onclick: () => correct({ merge: [...ticked.values()] }) });

  function countTicks() {
    merge.disabled = !ticked.size;
    fill(merge, ticked.size ? `Merge ${counted(ticked.size, "pair")}` : "Tick the pairs to merge");
  }

  function row({ authors, reasons }) {
    const ids = authors.map(({ id }) => id);
    const key = JSON.stringify(ids);
    function tick({ target }) {
      if (target.checked) ticked.set(key, { authors: ids });
      else ticked.delete(key);
      countTicks();
    }
    const label = `${authors[0].name} and ${authors[1].name} are one person`;
    return h(
      "li.entry",
      mayChangeData() &&
        h("input", { type: "checkbox", checked: ticked.has(key), "aria-label": label, onchange: tick }),
      h(
        ".grows.stack.tight",
        h(
          ".halves",
          authors.map((one) => h(".paper", personLink(one), distinguishing(one, 2))),
        ),
        chips(reasons),
      ),
    );
  }

  function page(offset) {
    countTicks();
    list.show(async () => {
      const { total, duplicates: pairs } = await get("duplicates", { author, limit: PAGE, offset });
      const everyone = author && h("a", { href: linkTo("/duplicates") }, "See everyone's");
      if (!total) return empty("No likely duplicates", "No other name is close enough to suspect.", everyone);
      return card(
        {
          title: `${counted(total, "pair")} who may be one person`,
          lead: [
            "The likeliest come first. The evidence was not enough to join them unasked. ",
            total > EXPORT_LIMIT && `An export holds the first ${count(EXPORT_LIMIT)}. `,
            everyone,
          ],
          actions: exportButtons({ path: "duplicates", query: { author, limit: EXPORT_LIMIT } }),
        },
        h("ul.list", pairs.map(row)),
        pager({ total, offset, limit: PAGE }, turnTo),
        mayChangeData() && h(".action-bar", merge),
      );
    });
  }

  function turnTo(offset) {
    remember({ author, offset: offset || "" }, { replace: true });
    scrollTo(0, 0);
    page(offset);
  }

  page(Number(choices.get("offset")) || 0);
  return [dataHead(), element, list.element];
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

  const row = ({ id, action, description, made_at }) =>
    h(
      "li.entry",
      badge(capitalised(action)),
      h(".grows.paper", h("div", description), h("small", moment(made_at))),
      mayChangeData() && h("button.small", { onclick: () => correct({ undo: [id] }) }, "Undo"),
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
      return card(
        {
          title: `${count(made.length)} in force`,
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
