// The head that a researcher's views share.

import { go } from "../address.js";
import { h } from "../dom.js";
import { counted, joined } from "../format.js";
import { badge, tabs } from "../parts/layout.js";
import { outsideLink, placeOf, recordOf } from "../parts/people.js";
import { personPicker } from "../parts/picker.js";

/** @param {Api["Profile"]} author */
export function researcherHead(author) {
  const facts = joined([placeOf(author), recordOf(author), counted(author.coauthor_count, "co-author")]);
  const orcid = author.orcid && [
    " · ",
    outsideLink(`https://orcid.org/${author.orcid}`, `ORCID ${author.orcid}`),
  ];
  return [
    h(
      "header.row.apart",
      h(
        ".stack.tight",
        h(".row", h("h1", author.name), author.hidden && badge("Hidden from all lists", "warning")),
        h("p.muted", facts, orcid),
      ),
      h(
        ".compare",
        personPicker({
          label: "Compare with someone",
          onPick: ({ id }) => go("/pair", { a: author.id, b: id }),
        }),
      ),
    ),
    author.cut_bylines > 0 &&
      h(
        "p.small.muted",
        `The records of ${counted(author.cut_bylines, "paper")} leave some authors out, so there may be more co-authors.`,
      ),
    tabs({ "/suggestions": "Suggestions", "/profile": "Profile" }, { author: author.id }),
  ];
}
