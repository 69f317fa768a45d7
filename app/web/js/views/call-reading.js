// How a call was read: its topics, which can be removed and added, and the use made of each passage.

import { h } from "../dom.js";
import { counted, joined } from "../format.js";
import { badge, card, chips, folded } from "../parts/layout.js";

const USES = { subject: ["Used", "good"], excluded: ["Ruled out", "warning"], rules: ["Not the subject"] };

/**
 * `change({keywords, without})` asks again with these lists.
 * @param {Api["Partners"] | Api["Team"]} answer
 */
export function reading({ topics, passages }, { keywords, without }, change) {
  const but = (items, name) => items.filter((one) => one !== name);
  const remove = (name) =>
    change(keywords.includes(name) ? { keywords: but(keywords, name) } : { without: [...without, name] });
  const button = (label, sign, onclick) =>
    h("button.plain", { type: "button", "aria-label": label, onclick }, sign);
  const added = h("input", { "aria-label": "Topic to add", placeholder: "Another topic", required: true });
  function add(event) {
    event.preventDefault();
    change({ keywords: [...keywords, added.value] });
  }
  const setAside = passages.filter(({ use }) => use !== "subject").length;
  return card(
    { title: "Topics of the call" },
    chips([
      ...topics.map(({ name, people, by_meaning }) =>
        h(
          "span.chip.topic",
          name,
          h("small", ` · ${joined([counted(people, "person", "people"), by_meaning && "by meaning"], ", ")}`),
          (passages.length > 0 || keywords.length > 1) && button(`Remove ${name}`, "×", () => remove(name)),
        ),
      ),
      ...without.map((name) =>
        h(
          "span.chip.topic",
          h("del", name),
          button(`Restore ${name}`, "+", () => change({ without: but(without, name) })),
        ),
      ),
    ]),
    h("form.row.add-topic", { onsubmit: add }, added, h("button.small", "Add")),
    passages.length > 0 &&
      folded(
        `How the text was read: ${counted(passages.length - setAside, "passage")} used, ${setAside} set aside`,
        h(
          "ul.stack.tight.passages",
          passages.map(({ opening, text, use }) =>
            h(
              "li",
              badge(USES[use][0], USES[use][1]),
              h(use === "subject" ? "span" : "span.muted", opening && h("span.muted", `${opening} `), text),
            ),
          ),
        ),
      ),
  );
}
