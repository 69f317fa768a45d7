// Finds a researcher.

import { linkTo, remember } from "../address.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { counted, yearSpan } from "../format.js";
import { card, empty, heading, pager } from "../parts/layout.js";
import { distinguishing, personLink } from "../parts/people.js";
import { afterTyping } from "../parts/picker.js";
import { region } from "../parts/region.js";
import { service } from "../service.js";

const PAGE = 12;

export function researchers(choices) {
  const { papers, first_year, last_year } = service.stats;
  const results = region();
  const input = h("input.large", {
    type: "search",
    value: choices.get("q"),
    placeholder: "Name, ORCID or id",
    spellcheck: "false",
    "aria-label": "Name, ORCID or id",
    "data-focus": true,
    oninput: afterTyping(() => input.isConnected && turnTo(0)),
  });

  function turnTo(offset) {
    remember({ q: input.value.trim(), offset: offset || "" }, { replace: true });
    list(offset);
  }

  function list(offset) {
    const q = input.value.trim();
    results.show(async () => {
      const { total, authors: found } = await get("authors", { q, limit: PAGE, offset });
      if (!total) return empty("No one matches", "Try the surname alone, or its first letters.");
      return card(
        { title: q ? counted(total, "match", "matches") : "People with the most papers loaded" },
        h(
          "ul.people",
          found.map((author) => h("li", personLink(author), distinguishing(author, 2))),
        ),
        pager({ total, offset, limit: PAGE }, turnTo),
      );
    });
  }

  list(Number(choices.get("offset")) || 0);
  const years = first_year ? `, ${yearSpan(first_year, last_year)}` : "";
  return [
    heading(
      "Who could work with whom?",
      `Choose a researcher to see their likely partners, and why. From ${counted(papers, "paper")}${years}.`,
    ),
    h(
      ".prose.stack.tight",
      input,
      h("a.small", { href: linkTo("/newcomer") }, "Not in the data? Find partners from their own papers"),
    ),
    results.element,
  ];
}
