// Applicants against reviewers, with a mark for each pair.

import { linkTo } from "../address.js";
import { h } from "../dom.js";
import { inform } from "../parts/dialogs.js";
import { badge, folded, paged, scrolling } from "../parts/layout.js";
import { paperLine, personLink } from "../parts/people.js";

const APPLICANTS_A_PAGE = 25;

export const STATUSES = {
  conflict: { mark: "✕", title: "Conflict", tone: "danger" },
  possible: { mark: "?", title: "Possible conflict", tone: "warning" },
  not_checked: { mark: "–", title: "Not checked" },
  partly_checked: { mark: "·", title: "None found, checked in part" },
  none_found: { mark: "·", title: "None found in the loaded data" },
};

export const statusBadge = (status) => badge(STATUSES[status].title, STATUSES[status].tone);

/** An entry that names no one person leads to a search for it. */
export const partyLink = (party) =>
  party.id === null ? h("a.name", { href: linkTo("/", { q: party.name }) }, party.name) : personLink(party);

export function findingsOf({ evidence }, { foldPapers = false } = {}) {
  return evidence.map(({ rule_text, text, boundary, papers }) => {
    const list = h(
      "ul.stack.tight",
      papers.map((paper) => h("li", paperLine(paper))),
    );
    return h(
      ".paper",
      h(
        "p",
        text,
        " ",
        boundary && badge("Boundary year", "warning", "The date may fall just outside the window"),
      ),
      h("small", `Rule: ${rule_text}`),
      papers.length > 0 && (foldPapers ? folded("Papers", list) : list),
    );
  });
}

const keyOf = (reviewer, applicant) => `${reviewer.number} ${applicant.number}`;

const mark = (status) =>
  h(`span.mark.${status}`, { role: "img", "aria-label": STATUSES[status].title }, STATUSES[status].mark);

function withoutFinding(...people) {
  const checks = people.map((one) => one.checked);
  return checks.includes("no") ? "not_checked" : checks.includes("partly") ? "partly_checked" : "none_found";
}

/** `findings` are all of the screen's, so that no mark changes with a search. */
export function conflictMatrix({ reviewers, applicants }, findings) {
  const byPair = new Map(findings.map((pair) => [keyOf(pair.reviewer, pair.applicant), pair]));

  function cell(reviewer, applicant) {
    const pair = byPair.get(keyOf(reviewer, applicant));
    if (!pair) return mark(withoutFinding(reviewer, applicant));
    const title = `${STATUSES[pair.status].title}: ${reviewer.name} and ${applicant.name}${applicant.label && ` (${applicant.label})`}`;
    return h(
      `button.mark.${pair.status}`,
      { title, "aria-label": title, onclick: () => inform(title, findingsOf(pair)) },
      STATUSES[pair.status].mark,
    );
  }

  const head = (scope, { name, label }) =>
    h(
      "th",
      { scope },
      h("span.one-line", { title: name }, name),
      scope === "row" && label && h("small.one-line", { title: label }, label),
    );
  const matrix = (page) =>
    scrolling(
      "Conflict matrix",
      h(
        "table.matrix",
        h(
          "thead",
          h(
            "tr",
            h("td", h("small", "Reviewers →", h("br"), "Applicants ↓")),
            reviewers.map((one) => head("col", one)),
          ),
        ),
        h(
          "tbody",
          page.map((applicant) =>
            h(
              "tr",
              head("row", applicant),
              reviewers.map((reviewer) => h("td", cell(reviewer, applicant))),
            ),
          ),
        ),
      ),
    );
  const legend = Object.entries(STATUSES).map(([status, { title }]) =>
    h("li.row", h("span", { "aria-hidden": "true" }, mark(status)), title),
  );
  return [paged(applicants, APPLICANTS_A_PAGE, matrix), h("ul.row.legend.start", legend)];
}
