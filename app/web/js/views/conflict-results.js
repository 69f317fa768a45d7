// A screen's answer: the matrix and findings, which can be narrowed, and who was and was not checked.

import { fill, h } from "../dom.js";
import { capitalised, count, joined } from "../format.js";
import { exportButtons } from "../parts/downloads.js";
import { field, sideBySide } from "../parts/forms.js";
import { card, folded, notice, paged, provenance, tiles } from "../parts/layout.js";
import { entryItem } from "../parts/list-entry.js";
import { outsideLink } from "../parts/people.js";
import { afterTyping } from "../parts/picker.js";
import { conflictMatrix, findingsOf, partyLink, statusBadge } from "./conflict-matrix.js";

const PAGE = 15;
const OWN_RULES = "your own rules";

const pairsOf = ({ conflicts, possible }) => [
  ...conflicts.map((pair) => ({ ...pair, status: "conflict" })),
  ...possible.map((pair) => ({ ...pair, status: "possible" })),
];

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

const textOf = ({ reviewer, applicant, evidence }) =>
  [
    ...[reviewer, applicant].flatMap(({ name, entry, label }) => [name, entry, label]),
    ...evidence.flatMap(({ rule_text, text, papers }) => [
      rule_text,
      text,
      ...papers.map((one) => one.title),
    ]),
  ].join(" ");

const reviewerOf = ({ name, id }) => id ?? name;
const proposalOf = ({ label, name, id }) => label || (id ?? name);

/**
 * The answer as the service would narrow it.
 * @param {Api["Conflicts"]} answer
 */
function narrowed(answer, { reviewer, proposal, search }) {
  if (!(reviewer || proposal || search)) return answer;
  const isReviewer = (one) => !reviewer || reviewerOf(one) === reviewer;
  const isApplicant = (one) => !proposal || proposalOf(one) === proposal;
  const words = plain(search).split(/\s+/);
  const holdsWords = (text) => words.every((word) => text.includes(word));
  const isShown = (pair) =>
    isReviewer(pair.reviewer) && isApplicant(pair.applicant) && (!search || holdsWords(plain(textOf(pair))));
  const [reviewers, applicants] = [
    answer.reviewers.filter(isReviewer),
    answer.applicants.filter(isApplicant),
  ];
  const [conflicts, possible] = [answer.conflicts.filter(isShown), answer.possible.filter(isShown)];
  const what = joined(
    [
      reviewer && `reviewer '${reviewers[0].name}'`,
      proposal && `proposal '${applicants[0].label || applicants[0].name}'`,
      search && `words '${search}'`,
    ],
    ", ",
  );
  const share = (part, whole) => `${count(part.length)} of ${count(whole.length)}`;
  const shown = `${share(conflicts, answer.conflicts)} conflicts and ${share(possible, answer.possible)} possible ones`;
  const about = { narrowed: `Narrowed to ${what}: ${shown}.`, searched: Boolean(search) };
  return { ...answer, reviewers, applicants, conflicts, possible, ...about };
}

function narrowingFields(answer, onChange) {
  function select(everyone, people, keyOf, titleOf) {
    const titles = new Map(people.map((one) => [keyOf(one), titleOf(one)]));
    const options = [...titles].map(([value, title]) => h("option", { value }, title));
    return h("select", { onchange: changed }, h("option", { value: "" }, everyone), options);
  }
  const reviewer = select("All", answer.reviewers, reviewerOf, (one) => one.name);
  const proposal = select("All", answer.applicants, proposalOf, (one) => one.label || one.name);
  const search = h("input", { type: "search", oninput: afterTyping(changed) });
  function changed() {
    onChange({ reviewer: reviewer.value, proposal: proposal.value, search: search.value.trim() });
  }
  const hasLabels = answer.applicants.some((one) => one.label);
  return sideBySide(
    field("Reviewer", reviewer),
    field(hasLabels ? "Proposal" : "Applicant", proposal),
    field("Search the findings", search),
  );
}

const findingItem = (pair) =>
  h(
    "li.stack.tight",
    h(
      ".row",
      statusBadge(pair.status),
      h("span", partyLink(pair.reviewer), " reviewing ", partyLink(pair.applicant)),
      pair.applicant.label && h("span.chip", pair.applicant.label),
    ),
    findingsOf(pair, { foldPapers: true }),
  );

function peopleCards(answer, sayWhoIsMeant) {
  const people = ["reviewers", "applicants"].flatMap((list) => answer[list].map((one) => ({ ...one, list })));
  const onMeant = (entry, id) => sayWhoIsMeant(entry.list, entry, id);
  const gapsOf = (one) => one.unchecked.filter((text) => text !== one.doubt).join(" ");
  const item = (one) =>
    entryItem(
      one,
      onMeant,
      h("small.line", joined([one.list === "reviewers" ? "Reviewer" : "Applicant", gapsOf(one)])),
    );
  const listOf = (entries) => paged(entries, PAGE, (page) => h("ul.list", page.map(item)));
  const [unchecked, partly] = ["no", "partly"].map((checked) =>
    people.filter((one) => one.checked === checked),
  );
  const matched = people.filter((one) => one.matched);
  const gaps = answer.unchecked.map((text) => h("li", capitalised(text)));
  return [
    gaps.length + unchecked.length + partly.length > 0 &&
      card(
        { title: "What could not be checked" },
        gaps.length > 0 && notice(h("ul.findings", gaps), "warning"),
        unchecked.length > 0 && listOf(unchecked),
        partly.length > 0 && folded(`Checked only in part (${count(partly.length)})`, listOf(partly)),
      ),
    matched.length > 0 &&
      card(
        {
          title: "Who was matched",
          lead: "The screen is of these records. Check that they are the people you mean.",
        },
        listOf(matched),
      ),
  ];
}

/** @param {Api["Conflicts"]} answer */
export function screenResults(answer, sayWhoIsMeant) {
  const [matrix, findings, downloads] = [h(".stack"), h(".stack"), h("div")];
  // Other views first catch up with a later load. A screen is a record, and is saved as it stands.
  function saveAsShown(event) {
    event.stopPropagation();
    event.target.closest("button")?.dispatchEvent(new Event("save"));
  }
  downloads.addEventListener("click", saveAsShown, { capture: true });
  const allPairs = pairsOf(answer);

  function show(shown) {
    const pairs = pairsOf(shown);
    const nothing = shown.searched
      ? "No finding holds these words."
      : "No tie in the loaded data falls under these rules. That is no clearance.";
    fill(downloads, exportButtons({ path: "conflicts/export", body: shown }));
    fill(
      matrix,
      shown.narrowed && h("p", { role: "status" }, shown.narrowed),
      conflictMatrix(shown, allPairs),
    );
    fill(
      findings,
      pairs.length ? paged(pairs, PAGE, (page) => h("ul.list", page.map(findingItem))) : h("p", nothing),
    );
  }

  show(answer);
  const { name, title, source } = answer.rules;
  const rules = name === OWN_RULES ? name : `the rules of ${title ?? name}`;
  const cited = /^https?:/.test(source ?? "") ? outsideLink(source, rules) : rules;
  return [
    answer.caution && notice(answer.caution, "warning"),
    tiles({
      Pairs: answer.reviewers.length * answer.applicants.length,
      Conflicts: answer.conflicts.length,
      "Possible, for you to judge": answer.possible.length,
      "People not checked": [...answer.reviewers, ...answer.applicants].filter((one) => !one.matched).length,
    }),
    card(
      {
        title: "Matrix",
        lead: ["Under ", cited, ` as of ${answer.on}. Choose a mark to see its evidence.`],
        actions: downloads,
      },
      narrowingFields(answer, (choices) => show(narrowed(answer, choices))),
      matrix,
    ),
    card({ title: "Findings" }, findings),
    peopleCards(answer, sayWhoIsMeant),
    provenance(answer),
  ];
}
