// Erasing a person, after saying what goes, what stays and what is out of reach.

import { linkTo } from "../address.js";
import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { counted } from "../format.js";
import { confirmed } from "./dialogs.js";
import { run } from "./jobs.js";
import { card, notice } from "./layout.js";
import { personLine } from "./people.js";
import { region } from "./region.js";

const outOfReach = (places) => `Erasure does not reach ${places.join("; ")}.`;

/** @param {Api["Erased"]} erased */
const report = ({ papers, out_of_reach }, others) =>
  h(
    ".stack",
    h("h1", "Erased"),
    notice(`The person is erased, and is nameless on ${counted(papers, "paper")}.`, "good"),
    h("p", outOfReach(out_of_reach)),
    others.length > 0 &&
      card(
        { title: "May be the same person", lead: "These entries stay until you erase them too." },
        h(
          "ul.stack.tight",
          others.map((other) => h("li", personLine(other))),
        ),
      ),
  );

/** For a person's profile, which gives way to the report. */
export function eraseButton(author) {
  const outcome = region();
  const button = h("button.small", { onclick: () => outcome.show(erase) }, "Erase this person");

  async function erase(interim) {
    const { effects, others, out_of_reach } = await get("erasure", { author: author.id });
    interim([]);
    const consequence = [...effects, outOfReach(out_of_reach)].join(" ");
    if (!(await confirmed(`Erase ${author.name} for good?`, consequence, "Erase"))) return [];
    const main = button.closest("main");
    const { result } = await run({ path: "erasure", body: { author: author.id, yes: true } }, interim);
    history.replaceState(null, "", linkTo("/researchers"));
    document.title = "Erased · Collabcast";
    fill(main, report(result, others));
    return [];
  }

  return h(".stack.tight", h("div", button), outcome.element);
}
