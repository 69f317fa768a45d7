// One researcher's topics, affiliations, co-authors and papers, and the corrections that concern them.

import { go, linkTo } from "../address.js";
import { authorPath, get } from "../api.js";
import { h } from "../dom.js";
import { counted, countryName, joined, yearSpan } from "../format.js";
import { confirmed } from "../parts/dialogs.js";
import { eraseButton } from "../parts/erase.js";
import { run } from "../parts/jobs.js";
import { card, chips, notice, pager, shortened } from "../parts/layout.js";
import { paperLine, personLine, placeOf, recordOf } from "../parts/people.js";
import { personPicker } from "../parts/picker.js";
import { region } from "../parts/region.js";
import { keepPlace, keptPlace } from "../place.js";
import { mayChangeData } from "../service.js";
import { researcherHead } from "./researcher.js";

const PAGE = 20;
const SHOWN = 5;
const UNDOABLE = "You can undo this under Data, Corrections.";

export async function profile(choices) {
  const id = choices.get("author") ?? "";
  const author = await get(authorPath(id), { limit: PAGE, offset: keptPlace("papers") });
  const outcome = region();

  async function correct(question, consequence, action, body) {
    if (!(await confirmed(question, `${consequence} ${UNDOABLE}`, action))) return;
    scrollTo(0, 0);
    outcome.show(async (interim) => {
      await run({ path: "corrections", body }, interim);
      if (outcome.element.isConnected) go("/corrections");
    });
  }

  return [
    researcherHead(author),
    outcome.element,
    h(
      ".with-side",
      h(".stack", topics(author), affiliations(author), coauthors(author), identity(author, correct)),
      papers(author, correct),
    ),
  ];
}

/** @param {Api["Profile"]} author */
const topics = ({ keywords, areas }) =>
  keywords.length + areas.length > 0 &&
  card(
    { title: "Topics", lead: areas.length > 0 && `Knowledge areas: ${areas.join(", ")}` },
    chips(
      keywords.map(({ name, papers }) =>
        h("a.chip", { href: linkTo("/call", { keywords: name }), title: counted(papers, "paper") }, name),
      ),
    ),
  );

/** @param {Api["Profile"]} author */
const affiliations = ({ affiliations: stays }) =>
  stays.length > 0 &&
  card(
    { title: "Affiliations" },
    shortened(
      "ul.stack.tight",
      stays.map((stay) => {
        const place = joined([stay.city, countryName(stay.country)], ", ");
        return h(
          "li.paper",
          h("div", stay.institution ?? "No institution named"),
          stay.part_of && h("small.line", `Part of ${stay.part_of}`),
          h("small", joined([yearSpan(stay.first_year, stay.last_year), place])),
        );
      }),
      SHOWN,
    ),
  );

/** @param {Api["Profile"]} author */
const coauthors = ({ coauthors: people }) =>
  people.length > 0 &&
  card(
    { title: "Frequent co-authors" },
    shortened(
      "ul.stack.tight",
      people.map((one) =>
        h("li.entry", h(".grows", personLine(one)), h("small", counted(one.joint_papers, "paper"))),
      ),
      SHOWN,
    ),
  );

/** @param {Api["Profile"]} author */
function identity(author, correct) {
  const otherNames = author.name_variants.filter((name) => name !== author.name);
  const merge = (other) =>
    correct(
      `Merge with ${other.name}?`,
      `${other.name} (${joined([recordOf(other), placeOf(other)], ", ")}) and ${author.name} become one person.`,
      "Merge",
      { merge: [{ authors: [author.id, other.id] }] },
    );
  const hide = () =>
    correct(`Hide ${author.name}?`, "They will appear in no list.", "Hide", {
      hide: [{ authors: [author.id] }],
    });
  return card(
    { title: "Identity" },
    h("p.small", "Id: ", h("code", author.id)),
    author.phd_year && h("p.small", `PhD in ${author.phd_year}`),
    otherNames.length > 0 && h("p.small", `Also written ${otherNames.join("; ")}`),
    h(
      "a.small",
      { href: linkTo("/duplicates", { author: author.id }) },
      "Look for duplicates of this person",
    ),
    mayChangeData() && [
      personPicker({ label: "Merge with someone", onPick: merge }),
      !author.hidden && h("div", h("button.small", { onclick: hide }, "Hide from all lists")),
      eraseButton(author),
    ],
  );
}

/** @param {Api["Profile"]} author */
function papers(author, correct) {
  const marked = new Set();
  const split = h("button.small", { hidden: true, onclick: splitOff }, "Move to another person");
  const list = region({ first: page(author.publications, keptPlace("papers") ?? 0) });

  function splitOff() {
    const body = { split: [{ author: author.id, papers: [...marked] }] };
    correct(
      `Move ${counted(marked.size, "paper")}?`,
      "They go to a new person of the same name.",
      "Move",
      body,
    );
  }

  function marker({ id, title }) {
    function mark({ target }) {
      marked[target.checked ? "add" : "delete"](id);
      split.hidden = !marked.size;
    }
    return h("input", {
      type: "checkbox",
      checked: marked.has(id),
      "aria-label": `By a namesake: ${title}`,
      onchange: mark,
    });
  }

  function page(publications, offset) {
    if (!publications.length) return notice("None of the loaded papers is theirs.");
    function turnTo(to) {
      keepPlace("papers", to);
      list.show(async () =>
        page((await get(authorPath(author.id), { limit: PAGE, offset: to })).publications, to),
      );
    }
    return [
      h(
        "ul.list",
        publications.map((one) => h("li.entry", mayChangeData() && marker(one), h(".grows", paperLine(one)))),
      ),
      pager({ total: author.papers, offset, limit: PAGE }, turnTo),
    ];
  }

  const lead = mayChangeData() && "Tick any that belong to a namesake, to move them to another person.";
  return card({ title: "Papers", lead, actions: split }, list.element);
}
