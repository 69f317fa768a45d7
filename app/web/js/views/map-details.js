// The words beside and below the map: of the field, a community, two communities or a person.

import { linkTo } from "../address.js";
import { get } from "../api.js";
import { h, svg } from "../dom.js";
import { count, counted, joined } from "../format.js";
import { cautions, whyLink } from "../parts/forecast.js";
import { card, chips, table } from "../parts/layout.js";
import { personLine, personLink } from "../parts/people.js";
import { change, LINES, nameOf, strongestTies } from "./map-scene.js";

const [PEOPLE_SHOWN, PAIRS_SHOWN, TIES_SHOWN] = [6, 6, 15];

const section = (title, items) =>
  items.length > 0 &&
  h(
    "div",
    h("h3", title),
    h(
      "ul.small",
      items.map((item) => h("li", item)),
    ),
  );

const choose = (text, onclick) => h("button.as-link", { type: "button", onclick }, text);

const groupButton = (group, pick) => choose(nameOf(group), () => pick({ group: group.id }));

const growthSentence = ({ growth }) =>
  growth &&
  h(
    "p.small",
    `${counted(growth.recent_papers, "paper")} in ${growth.recent}, against ${count(growth.earlier_papers)} in ${growth.earlier}`,
    change(growth) ? ` (${change(growth)}).` : ".",
  );

export function aboutField(field, pick) {
  const placed = field.groups.reduce((sum, group) => sum + group.size, 0);
  const gain = ({ growth }) => growth.recent_papers - growth.earlier_papers;
  const growing = field.groups
    .filter((group) => group.growth && gain(group) > 0)
    .sort((a, b) => gain(b) - gain(a));
  return card(
    { title: `The field in ${field.provenance.period}` },
    h(
      "p.small",
      `${counted(field.groups.length, "community holds", "communities hold")} ${count(placed)} of its `,
      `${counted(field.authors, "person", "people")}.`,
      placed < field.authors &&
        " The others are in groups too small to show, or only on papers of over 100 authors.",
    ),
    growthSentence(field),
    section(
      "Gained the most papers",
      growing
        .slice(0, 5)
        .map((group) => choose(`${nameOf(group)} (+${count(gain(group))})`, () => pick({ group: group.id }))),
    ),
    h("small", "Click a community, a line or a person. Zoom in for names."),
  );
}

function yearBars(papersByYear) {
  const years = Object.keys(papersByYear).map(Number);
  const [first, last, most] = [years[0], years.at(-1), Math.max(...Object.values(papersByYear))];
  const bar = (year) => {
    const height = papersByYear[year] / most;
    const tip = svg("title", `${year}: ${counted(papersByYear[year], "paper")}`);
    return svg("rect", { x: year - first, y: 1 - height, width: 0.85, height }, tip);
  };
  const shape = { viewBox: `0 0 ${last - first + 1} 1`, preserveAspectRatio: "none" };
  return h(
    "div",
    svg("svg.year-bars", { ...shape, role: "img", "aria-label": "Papers by year" }, years.map(bar)),
    h(".row.apart", h("small", first), h("small", "papers by year"), h("small", last)),
  );
}

export function aboutGroup(field, group) {
  const headcounts = (counts) => counts.map(({ name, people }) => `${name} (${count(people)})`);
  const members = field.people.filter((person) => person.group === group.id).slice(0, PEOPLE_SHOWN);
  return card(
    {
      title: nameOf(group),
      lead: `${counted(group.size, "person", "people")}, who are authors of ${counted(group.papers, "paper")}`,
    },
    chips(group.topics),
    yearBars(group.papers_by_year),
    growthSentence(group),
    section(
      "Rising topics",
      group.rising.map(
        (one) => `${one.topic}: from ${count(one.earlier_papers)} to ${counted(one.recent_papers, "paper")}`,
      ),
    ),
    section("People by institution", headcounts(group.institutions)),
    section("People by country", headcounts(group.countries)),
    section("Some of its people", members.map(personLink)),
  );
}

export async function aboutTie(field, tie, years) {
  const [a, b] = [field.groups[tie.a - 1], field.groups[tie.b - 1]];
  const options = { years, method: field.forecast?.method ?? "maa" };

  const { pairs } = await get("bridges", {
    ...options,
    by: "community",
    between: [tie.a, tie.b],
    top: PAIRS_SHOWN,
  });
  const row = (pair) =>
    h(
      "li.small",
      h("div", personLink(pair.a), " and ", personLink(pair.b), " ", cautions(pair)),
      h(".muted", pair.reason),
      whyLink(pair.a, pair.b, options),
    );
  const all = linkTo("/bridges", { ...options, by: "community", first: tie.a, second: tie.b });
  return card(
    { title: `${nameOf(a)} ↔ ${nameOf(b)}` },
    h(
      "p.small",
      `${counted(tie.joint_papers, "paper has", "papers have")} an author in each.`,
      tie.shared_topics.length > 0 && ` Both write on ${tie.shared_topics.join(", ")}.`,
    ),
    h("h3", "Likeliest new pairs"),
    pairs.length
      ? [h("ul.stack.tight", pairs.map(row)), h("a.small", { href: all }, "More pairs")]
      : h("p.small", "None was found."),
  );
}

export function aboutPerson(field, { author, group }, isDrawn, pick) {
  const community = field.groups[group - 1];
  return card(
    { title: author.name },
    personLine(author),
    h(
      "p.small",
      community
        ? ["In community ", groupButton(community, pick), "."]
        : "In none of the communities of these years.",
      community && !isDrawn && " Only its most published people have a dot.",
    ),
    h("a.small", { href: linkTo("/profile", { author: author.id }) }, "Profile"),
  );
}

export const groupsTable = (field, pick) =>
  table(
    "Communities",
    ["Community", "People", "Papers", "Growth", "Rising topics", "Commonest institution and country"],
    field.groups.map((group) => [
      groupButton(group, pick),
      count(group.size),
      count(group.papers),
      change(group.growth),
      group.rising.map((one) => one.topic).join(", "),
      joined([group.institutions[0]?.name, group.countries[0]?.name]),
    ]),
    ["People", "Papers", "Growth"],
  );

export function tiesTable(field, lines, pick) {
  const more = {
    forecast: ["Likely pairs", (tie) => count(tie.likely_pairs)],
    gaps: ["Both write on", (tie) => tie.shared_topics.join(", ")],
  }[lines];
  const rows = strongestTies(field, lines)
    .slice(0, TIES_SHOWN)
    .map((tie) => [
      choose(`${nameOf(field.groups[tie.a - 1])} ↔ ${nameOf(field.groups[tie.b - 1])}`, () =>
        pick({ tie: `${tie.a}-${tie.b}` }),
      ),
      count(tie.joint_papers),
      ...(more ? [more[1](tie)] : []),
    ]);
  const columns = ["Communities", "Joint papers", ...(more ? [more[0]] : [])];
  const { title } = LINES[lines];
  return rows.length > 0 && card({ title }, table(title, columns, rows, ["Joint papers", "Likely pairs"]));
}
