// One entry of a list: whom it was taken for, and the ways to say who is meant.

import { fill, h } from "../dom.js";
import { joined } from "../format.js";
import { personLink, placeOf, recordOf } from "./people.js";
import { personPicker } from "./picker.js";

const CHOICES_SHOWN = 5;

const facts = (person) => joined([placeOf(person), recordOf(person)]);

/** The reason alone: the candidates that follow it in the service's sentence are shown as buttons. */
const reasonOf = ({ doubt }) =>
  doubt.replace(/^(Could be [\d,]+ people):.*/s, "$1.").replace(/ Could be .*/s, "");

function choices(entry, onMeant) {
  const choice = (text, id) => h("button.small", { type: "button", onclick: () => onMeant(entry, id) }, text);
  return h(
    ".choices",
    entry.choices.slice(0, CHOICES_SHOWN).map((one) => choice(joined([one.name, facts(one)]), one.id)),
    (entry.matched || entry.choices.length > 0) && choice("Someone who is not in the data", ""),
    personPicker({
      label: "Say who is meant",
      firstTry: entry.listed_name,
      onPick: (person) => onMeant(entry, person.id),
    }),
  );
}

/**
 * `onMeant(entry, id)` is told whom the user means.
 * @param {Api["ListEntry"]} entry
 */
export function entryItem(entry, onMeant, ...more) {
  const change = h("div");
  const offer = () => fill(change, choices(entry, onMeant)).querySelector("button").focus();
  const { matched, label } = entry;
  if (!matched) fill(change, choices(entry, onMeant));
  return h(
    "li.stack.tight",
    h(
      ".entry",
      h(
        ".grows",
        matched ? personLink(matched) : h("strong", entry.listed_name || entry.entry),
        h("small.line", matched ? facts(matched) : reasonOf(entry)),
        h("small.line", joined([`Listed as “${entry.entry}”`, !entry.entry.includes(label) && label])),
        more,
      ),
      matched && h("button.small", { type: "button", onclick: offer }, "Someone else"),
    ),
    change,
  );
}
