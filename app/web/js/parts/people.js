// People and papers, wherever they are named.

import { linkTo } from "../address.js";
import { h } from "../dom.js";
import { counted, countryName, joined, yearSpan } from "../format.js";

export const personLink = (person) =>
  h("a.name", { href: linkTo("/suggestions", { author: person.id }) }, person.name);

export const placeOf = (person) => joined([person.institution, countryName(person.country)]);

export const personLine = (person) => h("div", personLink(person), h("small.line", placeOf(person)));

export const recordOf = (author) =>
  joined([counted(author.papers, "paper"), yearSpan(author.first_year, author.last_year)]);

/** What tells namesakes apart. */
export const distinguishing = (author, titles) => [
  placeOf(author) && h("small.line", placeOf(author)),
  h("small.line", recordOf(author)),
  author.recent_titles.slice(0, titles).map((title) => h("small.one-line", { title }, h("cite", title))),
];

export const outsideLink = (href, text) => h("a", { href, target: "_blank", rel: "noreferrer" }, text);

export function paperLine({ title, year, venue, doi }) {
  const facts = joined([year, venue]);
  const link = doi && outsideLink(`https://doi.org/${doi.split("/").map(encodeURIComponent).join("/")}`, doi);
  return h(".paper", h("div", title ?? "Untitled"), h("small", facts, facts && link && " · ", link));
}
