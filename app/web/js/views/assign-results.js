// A solved round: each proposal's reviewers, what the pool does not cover, the loads and the conflicts avoided.

import { fill, h } from "../dom.js";
import { counted, joined } from "../format.js";
import { downloadButton } from "../parts/downloads.js";
import { careerOf, FIT_HELP, matchBadge, papersFold } from "./call-parts.js";
import { measure } from "../parts/forecast.js";
import { badge, card, folded, notice, paged, provenance, table } from "../parts/layout.js";
import { personLink, placeOf } from "../parts/people.js";

const PROPOSALS_A_PAGE = 10;
const ROWS_A_PAGE = 20;

const byProposal = (items) => Map.groupBy(items, ({ proposal }) => proposal);

/** @param {Api["Assigned"] | Api["Reserve"] | Api["Outsider"]} candidate */
const candidateItem = ({ reviewer, fit, match, papers, unchecked }, marks, action, facts) =>
  h(
    "li.entry",
    h(
      ".grows",
      h(
        ".row",
        papers.length ? personLink(reviewer) : h("strong", reviewer.name),
        matchBadge(match),
        marks,
        unchecked.length > 0 && badge("Not fully checked", "warning"),
      ),
      h("small.line", joined([placeOf(reviewer), facts])),
      unchecked.map((text) => h("small.line", text)),
      papersFold("Closest papers", papers),
    ),
    h(".stack.tight", measure(fit.toFixed(3), "fit", fit), action),
  );

/** @param {Api["Assignments"]} result */
function proposalsCard(result, onRevise) {
  const [assigned, reserves] = [byProposal(result.assignments), byProposal(result.reserves)];
  const gaps = byProposal([...result.unfilled, ...result.poorly_covered]);
  const button = (text, pair, list) =>
    onRevise &&
    h(
      "button.small",
      {
        "aria-label": `${text} ${pair.reviewer.name} for ${pair.proposal}`,
        onclick: () => onRevise(pair, list),
      },
      text,
    );
  const assignedItem = (one) =>
    candidateItem(
      one,
      [one.fixed && badge("Fixed"), one.is_new && badge("New")],
      button("Decline", one, "declined"),
    );
  const reserveItem = (one) =>
    candidateItem(one, !one.has_room && badge("Full load"), button("Assign", one, "fixed"));
  const outsiderItem = (one) => candidateItem(one, null, null, careerOf(one.career));
  function proposalItem({ id, title, applicants }) {
    const [gap] = gaps.get(id) ?? [];
    return h(
      "li.stack.tight.proposal",
      h("h3", joined([id, title])),
      applicants.length > 0 && h("small", `Applicants: ${applicants.join("; ")}`),
      gap && notice(gap.reason, "warning"),
      assigned.has(id) && h("ul.list.assigned", assigned.get(id).map(assignedItem)),
      reserves.has(id) && folded("Reserves", h("ul.list", reserves.get(id).map(reserveItem))),
      gap?.outside.length > 0 &&
        folded("Outside the pool, with no conflict found", h("ul.list", gap.outside.map(outsiderItem))),
    );
  }
  const uncoveredFirst = result.proposals.toSorted((one, other) => +gaps.has(other.id) - +gaps.has(one.id));
  const wordsOf = ({ id, title, applicants }) =>
    [id, title, ...applicants, ...(assigned.get(id) ?? []).map(({ reviewer }) => reviewer.name)]
      .join(" ")
      .toLowerCase();
  const list = h("div");
  function show(query = "") {
    const found = uncoveredFirst.filter((one) => wordsOf(one).includes(query.trim().toLowerCase()));
    const pages = paged(found, PROPOSALS_A_PAGE, (page) => h("ul.stack", page.map(proposalItem)));
    fill(list, found.length ? pages : h("p.muted", "No proposal, applicant or reviewer has these words."));
  }
  show();
  const label = "Find a proposal or person";
  const search = h("input", {
    type: "search",
    "aria-label": label,
    placeholder: label,
    oninput: () => show(search.value),
  });
  const lead = joined(
    [
      gaps.size > 0 &&
        `The ${counted(gaps.size, "proposal")} that the pool does not cover well ${gaps.size > 1 ? "come" : "comes"} first.`,
      FIT_HELP,
    ],
    " ",
  );
  return card({ title: "Proposals", lead }, search, list);
}

const pagedTable = (label, columns, items, cells, numbers) =>
  paged(items, ROWS_A_PAGE, (page) => table(label, columns, page.map(cells), numbers));

/** @param {Api["Assignments"]} result */
const loadsCard = ({ loads }) =>
  card(
    { title: "Loads" },
    pagedTable(
      "Loads",
      ["Reviewer", "Load", "Capacity", "Mean fit", "Proposals", "Not checked"],
      loads,
      ({ reviewer, career, load, capacity, mean_fit, proposals, unchecked }) => [
        h("div", career ? personLink(reviewer) : reviewer.name, career && h("small.line", careerOf(career))),
        load,
        capacity,
        mean_fit?.toFixed(3),
        proposals.join(", "),
        unchecked.join(" "),
      ],
      ["Load", "Capacity", "Mean fit"],
    ),
  );

/** @param {Api["Assignments"]} result */
const avoidedCard = ({ avoided }) =>
  avoided.length > 0 &&
  card(
    { title: "Conflicts avoided", lead: "Those who would have been among a proposal's best come first." },
    pagedTable(
      "Conflicts avoided",
      ["Proposal", "Reviewer", "Fit", "Status", "Evidence"],
      avoided.toSorted((one, other) => +other.mattered - +one.mattered),
      ({ proposal, reviewer, fit, certain, evidence }) => [
        proposal,
        reviewer.name,
        fit.toFixed(3),
        certain ? badge("Conflict", "danger") : badge("Possible", "warning"),
        evidence.join(" "),
      ],
      ["Fit"],
    ),
  );

/** `onRevise(pair, list)` puts a pair among the fixed or declined. It is absent where this tab lacks the proposals. */
export function assignResults(job, onRevise, onDelete) {
  const result = /** @type {Api["Assignments"]} */ (job.result);
  const file = (text, name) => downloadButton(text, { path: `${job.url}/files/${name}` });
  const items = (texts) =>
    h(
      "ul.stack.tight",
      texts.map((text) => h("li", text)),
    );
  const moved = result.moved.map(({ proposal, reviewer }) => `${reviewer.name} from ${proposal}`);
  return [
    card(
      { title: "The round" },
      items(result.summary),
      moved.length > 0 && folded("Who was moved", items(moved)),
      result.notes.map((note) => notice(note, "warning")),
      result.unchecked.length > 0 && folded("What could not be checked", items(result.unchecked)),
      h(
        ".row",
        file("Excel", "tables.xlsx"),
        file("CSV", "assignments.csv"),
        file("Every pair's fit", "affinities.csv"),
        h("button.small", { onclick: onDelete }, "Delete this round"),
      ),
    ),
    proposalsCard(result, onRevise),
    loadsCard(result),
    avoidedCard(result),
    provenance(result),
  ];
}
