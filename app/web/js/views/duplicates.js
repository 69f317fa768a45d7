// Reviewing pairs of people who may be one.

import { linkTo, remember } from "../address.js";
import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { count, counted } from "../format.js";
import { exportButtons } from "../parts/downloads.js";
import { card, chips, empty, pager } from "../parts/layout.js";
import { distinguishing, personLink } from "../parts/people.js";
import { region } from "../parts/region.js";
import { mayChangeData } from "../service.js";
import { corrector } from "./corrections.js";
import { dataHead } from "./data.js";

const PAGE = 15;
const EXPORT_LIMIT = 1000;

export function duplicates(choices) {
  const author = choices.get("author");
  const ticked = new Map();
  const list = region({ slow: "Comparing everyone's names, co-authors and institutions…" });
  const { element, correct } = corrector(() => {
    ticked.clear();
    turnTo(0);
  });
  const merge = h("button.primary", { onclick: () => correct({ merge: [...ticked.values()] }) });

  function countTicks() {
    merge.disabled = !ticked.size;
    fill(merge, ticked.size ? `Merge ${counted(ticked.size, "pair")}` : "Tick the pairs to merge");
  }

  /** @param {Api["Duplicate"]} pair */
  function row({ authors, reasons }) {
    const ids = authors.map(({ id }) => id);
    const key = JSON.stringify(ids);
    function tick({ target }) {
      if (target.checked) ticked.set(key, { authors: ids });
      else ticked.delete(key);
      countTicks();
    }
    const label = `${authors[0].name} and ${authors[1].name} are one person`;
    return h(
      "li.entry",
      mayChangeData() &&
        h("input", { type: "checkbox", checked: ticked.has(key), "aria-label": label, onchange: tick }),
      h(
        ".grows.stack.tight",
        h(
          ".halves",
          authors.map((one) => h(".paper", personLink(one), distinguishing(one, 2))),
        ),
        chips(reasons),
      ),
    );
  }

  function page(offset) {
    countTicks();
    list.show(async () => {
      const { total, duplicates: pairs } = await get("duplicates", { author, limit: PAGE, offset });
      const everyone = author && h("a", { href: linkTo("/duplicates") }, "See everyone's");
      if (!total) return empty("No likely duplicates", "No other name is close enough to suspect.", everyone);
      return card(
        {
          title: `${counted(total, "pair")} who may be one person`,
          lead: [
            "The likeliest come first. The evidence was not enough to join them unasked. ",
            total > EXPORT_LIMIT && `An export holds the first ${count(EXPORT_LIMIT)}. `,
            everyone,
          ],
          actions: exportButtons({ path: "duplicates", query: { author, limit: EXPORT_LIMIT } }),
        },
        h("ul.list", pairs.map(row)),
        pager({ total, offset, limit: PAGE }, turnTo),
        mayChangeData() && h(".action-bar", merge),
      );
    });
  }

  function turnTo(offset) {
    remember({ author, offset: offset || "" }, { replace: true });
    scrollTo(0, 0);
    page(offset);
  }

  page(Number(choices.get("offset")) || 0);
  return [dataHead(), element, list.element];
}
