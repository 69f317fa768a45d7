// What the map's picture shows under the analyst's choices.

import { count, counted, countryName, joined } from "../format.js";
import { colourOfGrowth, colourOfNumber, GREY, palette } from "../parts/network.js";

export const nameOf = (group) => `${group.id}. ${group.label}`;

const factor = (growth) => (growth?.earlier_papers ? growth.recent_papers / growth.earlier_papers : null);

export const change = (growth) =>
  factor(growth) === null
    ? ""
    : (factor(growth) - 1).toLocaleString("en", { style: "percent", signDisplay: "exceptZero" });

export const LINES = {
  joint: {
    title: "Joint papers",
    weight: (tie) => tie.joint_papers,
    style: { colour: "#8b939b" },
    caption: () => "Lines join the communities with the most joint papers in all these years.",
  },
  forecast: {
    title: "Forecast ties",
    weight: (tie) => tie.likely_pairs,
    style: { colour: "#0b5cad" },
    caption: ({ forecast }) =>
      `Lines join the communities with the most of the ${counted(forecast?.pairs ?? 0, "likeliest new pair")} found.`,
  },
  gaps: {
    title: "Close, but apart",
    weight: (tie) => tie.is_gap && tie.closeness,
    style: { colour: "#c2510a", dashed: true },
    caption: () => "Dashed lines join communities that are close in topic and have few joint papers or none.",
  },
};

export const COLOURINGS = {
  community: "Community",
  growth: "Growth",
  country: "Country",
  institution: "Institution",
};

export const strongestTies = (field, lines) =>
  field.ties
    .filter(LINES[lines].weight)
    .sort((a, b) => LINES[lines].weight(b) - LINES[lines].weight(a))
    .slice(0, Math.ceil(1.5 * field.groups.length));

function colouring(field, by) {
  if (by === "country" || by === "institution") {
    const placeOf = (person) => (by === "country" ? countryName(person.country) : person.institution);
    const { colourOf, legend } = palette(field.people.map(placeOf));
    return { ofGroup: () => GREY, ofPerson: (person) => colourOf(placeOf(person)), legend };
  }
  const grows = by === "growth" && factor(field.growth) !== null;
  const colours = field.groups.map((group) =>
    grows
      ? colourOfGrowth(
          Math.log2((factor(group.growth) ?? (group.growth.recent_papers ? 2 : 1)) / factor(field.growth)),
        )
      : colourOfNumber(group.id),
  );
  const legend = [
    ["Fell behind the field", colourOfGrowth(-1)],
    [
      `Kept pace (${change(field.growth)} papers, ${field.growth?.earlier} to ${field.growth?.recent})`,
      colourOfGrowth(0),
    ],
    ["Outgrew it", colourOfGrowth(1)],
  ];
  return {
    ofGroup: (group) => colours[group.id - 1],
    ofPerson: (person) => colours[person.group - 1],
    legend: grows ? legend : [],
  };
}

/** `pick` is called with {group}, {tie} or {author} when one is clicked. */
export function sceneOf(field, { colour, lines, year, author }, pick) {
  const { ofGroup, ofPerson, legend } = colouring(field, colour);
  const { period, data_version, parameters } = field.provenance;
  const circles = field.groups.map((group) => ({
    ...group,
    label: nameOf(group),
    colour: ofGroup(group),
    share: year && (group.papers_by_year[year] ?? 0) / Math.max(...Object.values(group.papers_by_year)),
    tip: `${nameOf(group)}: ${counted(group.size, "person", "people")}`,
    onPick: () => pick({ group: group.id }),
  }));
  const mostPapers = Math.max(...field.people.map((person) => person.papers));
  const dots = field.people.map((person) => ({
    ...person,
    label: person.name,
    weight: Math.sqrt(person.papers / mostPapers),
    colour: ofPerson(person),
    isMarked: person.id === author,
    tip: joined([person.name, person.institution]),
    onPick: () => pick({ author: person.id }),
  }));
  const isShown = (dot) => !year || dot.years.includes(year);
  const ties = strongestTies(field, lines);
  const placed = field.groups.reduce((sum, group) => sum + group.size, 0);
  const who =
    dots.length < placed ? `each community's most published people, ${count(dots.length)} in all` : "people";
  return {
    title: `Research communities, ${period}${year ? `: who published in ${year}` : ""}`,
    caption: joined(
      [
        `A circle's area shows its people, and dots are ${who}.`,
        year && `Its shaded part is its papers of ${year} against those of its best year.`,
        ties.length ? LINES[lines].caption(field) : "No two communities are joined in this way.",
        `Zoomed in, lines join co-authors of papers with up to ${parameters.max_team_size} authors.`,
        `Data version ${data_version}.`,
      ],
      " ",
    ),
    legend,
    circles,
    ties: ties.map((tie) => ({
      ...LINES[lines].style,
      ends: [circles[tie.a - 1], circles[tie.b - 1]],
      weight: LINES[lines].weight(tie) / LINES[lines].weight(ties[0]),
      tip: `${circles[tie.a - 1].label} and ${circles[tie.b - 1].label}`,
      onPick: () => pick({ tie: `${tie.a}-${tie.b}` }),
    })),
    dots: dots.filter(isShown).sort((a, b) => b.papers - a.papers),
    links: field.links
      .filter(([a, b, since]) => isShown(dots[a]) && isShown(dots[b]) && (!year || since <= year))
      .map(([a, b]) => [dots[a], dots[b]]),
  };
}
