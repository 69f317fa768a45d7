// Why two people are, or are not, likely to work together.

import { linkTo } from "../address.js";
import { ask, get } from "../api.js";
import { fill, h } from "../dom.js";
import { capitalised, count, counted, decimal } from "../format.js";
import { METHODS } from "../methods.js";
import { downloadButton } from "../parts/downloads.js";
import { asRequest } from "../parts/filters.js";
import { cautions, chanceText, lastYearOf } from "../parts/forecast.js";
import { lazilyFolded } from "../parts/region.js";
import { bar, card, notice, provenance, shortened, table } from "../parts/layout.js";
import { paperLine, personLine, personLink, placeOf } from "../parts/people.js";
import { service } from "../service.js";
import { bridgeStanding } from "./bridges.js";
import { linkPicture } from "./link-picture.js";

/** The address holds the options of the list that led here. Lists of people are too long for a URL. */
function callFor(choices) {
  const names = [...choices.keys()].filter((name) => name !== "bridge");
  const joinedBy = (name) => (["only", "exclude"].includes(name) ? "\n" : ";");
  const options = asRequest(
    Object.fromEntries(names.map((name) => [name, choices.getAll(name).join(joinedBy(name))])),
  );
  return options.only || options.exclude ? { path: "pair", body: options } : { path: "pair", query: options };
}

export async function pair(choices) {
  const call = callFor(choices);
  /** @type {Api["Pair"]} */
  const answer = await ask(call);
  const { a, b, middles, direct_layers, counts } = answer;
  const standing = choices.has("bridge")
    ? await bridgeStanding(choices.get("bridge"), a, b)
    : answer.standing.explanation;
  const linked = counts.middles
    ? `The ${middles.length < counts.middles ? `${middles.length} strongest links of the ` : ""}${counted(counts.middles, "person", "people")} between them`
    : "No one between them adds to the Multiplex Adamic-Adar score";
  const between = `${linked}, counting papers of up to ${answer.provenance.parameters.max_team_size} authors.`;
  return [
    h(
      "header.row.apart",
      h(
        ".stack.tight",
        h("h1", personLink(a), h("span.muted", " and "), personLink(b)),
        h(
          "ul.muted.small",
          [a, b].filter(placeOf).map((person) => h("li", `${person.name}: ${placeOf(person)}`)),
        ),
      ),
      downloadButton("Export to Excel", { ...call, query: { ...call.query, format: "xlsx" } }),
    ),
    verdict(answer, standing),
    answer.notes.map((note) => notice(note)),
    card(
      { title: "How they are linked", lead: between },
      middles.length + direct_layers.length > 0 && linkPicture(answer, choices.get("years")),
    ),
    h(".columns", rankerReasons(answer), triads(answer)),
    evidence(answer),
    h(
      ".card.stack.tight",
      lazilyFolded("Every method's score", () => scoreTable(answer)),
      lazilyFolded("Cypher for Neo4j Browser", () => cypher(answer)),
    ),
    provenance(answer),
  ];
}

const verdict = (answer, standing) =>
  h(
    ".card.verdict",
    answer.chance !== null &&
      h(
        ".chance",
        h("strong", chanceText(answer)),
        h(
          "small",
          `chance of a first joint paper within ${counted(answer.horizon, "year")} of ${lastYearOf(answer)}`,
        ),
      ),
    h(
      ".grows.stack.tight",
      h("p", answer.reason),
      h("p.muted.small", standing),
      (answer.thin_evidence || answer.may_be_same_person || answer.may_be_coauthor) &&
        h(
          ".row",
          cautions(answer),
          (answer.may_be_same_person || answer.may_be_coauthor) &&
            h("a.small", { href: linkTo("/duplicates", { author: answer.b.id }) }, "Review duplicates"),
        ),
    ),
  );

const rankerReasons = ({ ranker_reasons: reasons }) =>
  reasons.length > 0 &&
  card(
    { title: "What the ranker weighs", lead: "What lifts this pair above one with nothing in common." },
    h(
      "ul.list",
      reasons.map(({ text, weight }) =>
        h("li.entry.paper", h(".grows", capitalised(text)), h(".measure", bar(weight))),
      ),
    ),
  );

function triads({ triads: parts, scores }) {
  const rows = parts.filter((part) => part.score > 0).sort((one, other) => other.score - one.score);
  return (
    rows.length > 0 &&
    card(
      {
        title: `Multiplex Adamic-Adar: ${scores.maa.toFixed(4)}`,
        lead: "Its parts, by the layers that link each of the two to the people between them.",
      },
      table(
        "Parts of the Multiplex Adamic-Adar score",
        ["Layers", "People", "Score"],
        rows.map(({ name, middles, score }) => [
          capitalised(name),
          count(middles),
          h(".measure", bar(score / scores.maa), h("span", score.toFixed(4))),
        ]),
        ["People", "Score"],
      ),
    )
  );
}

function evidence(answer) {
  const { a, b } = answer;
  const labelled = (label, paper) => h("div", h("small.label", label), paperLine(paper));
  const latest = (papers, whose, paper) =>
    labelled(papers > 1 ? `${count(papers)} papers ${whose}; the latest:` : `1 paper ${whose}:`, paper);
  /** @type {Record<string, [string, (item: any) => any]>} */
  const kinds = {
    joint_papers: ["Joint papers", paperLine],
    introducers: [
      answer.counts.joint_papers ? "Co-authors of both" : "Who could introduce them",
      (one) => [
        personLine(one.author),
        latest(one.papers_with_a, `with ${a.name}`, one.latest_with_a),
        latest(one.papers_with_b, `with ${b.name}`, one.latest_with_b),
      ],
    ],
    shared_topics: [
      "Keywords in common",
      (one) => [
        h("h3", one.name),
        latest(one.papers_of_a, `by ${a.name}`, one.latest_of_a),
        latest(one.papers_of_b, `by ${b.name}`, one.latest_of_b),
      ],
    ],
    citations: [
      "Citations between them",
      ({ by, citing, cited }) => [
        h("h3", by === "a" ? `${a.name} cites ${b.name}` : `${b.name} cites ${a.name}`),
        labelled("Citing:", citing),
        labelled("Cited:", cited),
      ],
    ],
  };
  return Object.entries(kinds).map(([name, [title, parts]]) => {
    const [items, total] = [answer[name], answer.counts[name]];
    const amount = h(
      "small",
      items.length < total ? `The first ${items.length} of ${count(total)}` : count(total),
    );
    const rows = items.map((item) => h(name === "joint_papers" ? "li" : "li.thirds", parts(item)));
    return total > 0 && card({ title, actions: amount }, shortened("ul.list", rows, 3));
  });
}

const scoreTable = ({ scores }) =>
  h(
    ".prose",
    table(
      "Scores",
      ["Method", "Score"],
      Object.entries(scores).map(([method, score]) => [METHODS[method], decimal(score)]),
      ["Score"],
    ),
  );

async function cypher({ a, b, provenance: { period } }) {
  const { queries, max_team_size } = await get("browser-queries");
  const [first_year, last_year] = period.split("-").map(Number);
  const parameters = Object.entries({ author: a.id, other: b.id, first_year, last_year, max_team_size });
  return [
    service.stats.store !== "neo4j" &&
      notice(
        "This service uses its embedded store. The query works wherever the same data is loaded into Neo4j.",
      ),
    copyable(
      "First set the parameters",
      `:params {${parameters.map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join(", ")}}`,
    ),
    copyable("Then run the query", queries.pair),
  ];
}

function copyable(title, text) {
  const block = h("pre", { tabindex: 0 }, text);
  async function copy({ currentTarget: button }) {
    getSelection().selectAllChildren(block);
    try {
      await navigator.clipboard.writeText(text);
      fill(button, "Copied");
    } catch {
      fill(button, "Press Ctrl-C"); // browsers lend the clipboard only to secure pages
    }
  }
  return h(
    ".stack.tight",
    h(".row.apart", h("h3", title), h("button.small", { onclick: copy }, "Copy")),
    block,
  );
}
