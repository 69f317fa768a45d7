// The loaded institutions and their likely duplicates, with one step to join or part them.

import { remember } from "../address.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { counted, countryName, joined } from "../format.js";
import { exportButtons } from "../parts/downloads.js";
import { inquiry, textField, valuesOf } from "../parts/forms.js";
import { card, chips, empty, folded, pager } from "../parts/layout.js";
import { region } from "../parts/region.js";
import { mayChangeData } from "../service.js";
import { corrector } from "./corrections.js";
import { dataHead } from "./data.js";

const PAGE = 10;
const EXPORT_LIMIT = 1000;

/** @param {Api["Institution"]} one */
const summary = (one) =>
  h(
    ".paper",
    h("div", h("strong", one.name)),
    h(
      "small",
      joined([
        joined([one.city, countryName(one.country)], ", "),
        counted(one.people, "person", "people"),
        one.part_of && `part of ${one.part_of.name}`,
      ]),
    ),
  );

export function institutions(choices) {
  const list = region();
  const { element, correct } = corrector(() => show(offset));
  let offset = Number(choices.get("offset")) || 0;

  const action = (text, label, changes) =>
    mayChangeData() &&
    h("button.small", { "aria-label": `${text}: ${label}`, onclick: () => correct(changes) }, text);

  /** @param {Api["InstitutionDuplicate"]} pair */
  function pairRow({ institutions: [larger, smaller], reasons }) {
    const alias = { institution: smaller.id, preferred: larger.id };
    const label = `${larger.name} and ${smaller.name}`;
    return h(
      "li.stack.tight",
      h(".halves", summary(larger), summary(smaller)),
      h(
        ".row.apart",
        chips(reasons),
        h(
          ".row",
          action("Join", label, { alias: [alias] }),
          action("Second is part of first", label, { alias: [{ ...alias, as_part: true }] }),
          action("Keep apart", label, { apart: [{ institution: smaller.id, other: larger.id }] }),
        ),
      ),
    );
  }

  /** @param {Api["Institution"]} one */
  function institutionRow(one) {
    const members = (noun, items) =>
      items.length > 0 &&
      folded(
        counted(items.length, noun),
        h(
          "ul.stack.tight",
          items.map(({ id, name }) =>
            h(
              "li.row.apart",
              h("span", name),
              action("Set apart", name, { apart: [{ institution: id, other: one.id }] }),
            ),
          ),
        ),
      );
    const spellings = one.spellings.map((name) => ({ id: name, name }));
    return h(
      "li.stack.tight",
      summary(one),
      members("part", one.parts),
      members("other spelling", spellings),
    );
  }

  async function found(q) {
    const { total, institutions: rows } = await get("institutions", { q, limit: PAGE, offset });
    if (!total) return empty("No institution matches", "Try fewer words, or another spelling.");
    return card(
      {
        title: `${counted(total, "institution")} found`,
        lead: "Schools, hospitals and branches count as their whole in conflicts, teams and bridges.",
        actions: exportButtons({ path: "institutions", query: { q, limit: EXPORT_LIMIT } }),
      },
      h("ul.list", rows.map(institutionRow)),
      pager({ total, offset, limit: PAGE }, show),
    );
  }

  async function duplicates() {
    const { total, duplicates: pairs } = await get("institution-duplicates", { limit: PAGE, offset });
    if (!total) return empty("No likely duplicates", "No two institutions are alike enough to suspect.");
    return card(
      {
        title: `${counted(total, "pair")} that may be one institution`,
        lead: "Or one may be a part of the other. The evidence was not enough to settle it unasked. The likeliest come first.",
        actions: exportButtons({ path: "institution-duplicates", query: { limit: EXPORT_LIMIT } }),
      },
      h("ul.list", pairs.map(pairRow)),
      pager({ total, offset, limit: PAGE }, show),
    );
  }

  function show(from) {
    const { q } = valuesOf(form);
    offset = from;
    remember({ q, offset: offset || "" }, { replace: true });
    list.show(() => (q ? found(q) : duplicates()));
  }

  const form = inquiry({
    choices,
    action: "Find",
    onAsk: () => show(0),
    fields: textField("Find an institution", "q", {
      type: "search",
      hint: "See which spellings and parts count as it. With nothing typed, the likely duplicates are listed.",
    }),
  });
  show(offset);
  return [dataHead(), element, form, list.element];
}
