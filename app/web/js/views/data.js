// What is loaded, how complete it is, and the way to add or remove records.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { count, counted, percent, yearSpan } from "../format.js";
import { downloadButton } from "../parts/downloads.js";
import { bar, card, heading, notice, provenance, table, tabs, tiles } from "../parts/layout.js";
import { region } from "../parts/region.js";
import { mayChangeData, refresh, service } from "../service.js";
import { changeList } from "./changes.js";
import { fetchForm } from "./fetch.js";
import { importList } from "./imports.js";
import { dropZone } from "./upload.js";

const FIELDS = {
  authors: ["Authors", "co-authorship links"],
  year: ["Year", "every forecast"],
  references: ["References", "citation links"],
  keywords: ["Keywords", "topic links and calls"],
  affiliations: ["Affiliations", "filters and conflicts"],
  abstract: ["Abstract", "calls and assignments"],
  funding: ["Funding", "the funder filter"],
  doi: ["DOI", "pooling duplicates"],
  venue: ["Venue", "the ranker"],
};

export const dataHead = () => [
  heading("Data", "The publication records that every answer comes from, and who is who in them."),
  tabs({
    "/data": "Records",
    "/duplicates": "Likely duplicates",
    "/institutions": "Institutions",
    "/corrections": "Corrections",
  }),
];

const welcome = () =>
  heading(
    "Start with your publication records",
    "From them, Collabcast learns who is likely to work with whom.",
  );

export async function data(choices) {
  const [head, holdings] = [h(".stack"), region()];

  function showHoldings() {
    fill(head, service.stats.papers ? dataHead() : welcome());
    holdings.show(() => overview(changes.start));
  }

  await refresh({ ownChange: true });
  const changes = await changeList(choices, showHoldings);
  showHoldings();
  return [
    head,
    changes.element,
    mayChangeData()
      ? [dropZone(changes.start), fetchForm(changes.start)]
      : notice(
          service.stats.read_only
            ? "This is a read-only replica. Records are added where the data folder is kept."
            : "Your key may only read. Adding records takes a write key.",
        ),
    holdings.element,
  ];
}

async function overview(change) {
  const { stats } = service;
  if (!stats.papers) return null;
  const { imports } = await get("imports");
  return [
    tiles({
      Papers: stats.papers,
      People: stats.authors,
      Institutions: stats.institutions,
      Keywords: stats.keywords,
      Citations: stats.citations,
      "Duplicates pooled": stats.duplicates,
    }),
    h(".columns", coverage(stats), stats.first_year && papersByYear(stats)),
    imports.length > 0 && importList(imports, change),
    h(".columns", takeAway(), stats.store === "neo4j" && neo4j(change)),
    provenance(stats),
  ];
}

const takeAway = () =>
  card(
    {
      title: "Take the data away",
      lead: "The papers with their resolved authors, or the co-authorship network.",
    },
    h(
      ".row",
      downloadButton("Papers (JSON Lines)", { path: "export" }),
      downloadButton("Network (GraphML)", { path: "network", query: { format: "graphml" } }),
      downloadButton("Network (VOSviewer)", { path: "network", query: { format: "vosviewer-json" } }),
    ),
  );

const neo4j = (change) =>
  mayChangeData() &&
  card(
    {
      title: "Neo4j Browser",
      lead: "Write everyone's top 10 into the graph as SUGGESTED relationships, in place of earlier ones.",
    },
    h(
      "div",
      h(
        "button.small",
        { onclick: () => change({ path: "publish", body: {} }, "Starting…") },
        "Publish suggestions",
      ),
    ),
  );

/** @param {Api["Stats"]} stats */
const coverage = (stats) =>
  card(
    { title: "Coverage", lead: "The share of papers that have each field." },
    table(
      "Coverage",
      ["Field", "Used for", "Papers"],
      Object.entries(FIELDS).map(([name, [title, use]]) => {
        const share = stats.coverage[name] / stats.papers;
        return [title, h("span.muted", use), h(".measure", bar(share), h("span", percent(share)))];
      }),
      ["Papers"],
    ),
  );

/** @param {Api["Stats"]} stats */
function papersByYear({ papers_by_year, first_year, last_year }) {
  const [peakYear, peak] = Object.entries(papers_by_year).reduce((a, b) => (b[1] > a[1] ? b : a));
  const span = last_year - first_year + 1;
  const columns = Object.entries(papers_by_year).map(([year, papers]) =>
    h("span", {
      title: `${year}: ${counted(papers, "paper")}`,
      style: `height: ${(100 * papers) / peak}%; left: ${(100 * (Number(year) - first_year)) / span}%; width: ${80 / span}%`,
    }),
  );
  const summary = `${yearSpan(first_year, last_year)}, with the most in ${peakYear}: ${count(peak)}.`;
  return card(
    { title: "Papers by year", lead: summary },
    h(
      "div",
      h(".histogram", { role: "img", "aria-label": summary }, columns),
      h(".row.apart", h("small", first_year), h("small", last_year)),
    ),
  );
}
