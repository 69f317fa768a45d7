// A part of a view that waits for the service, then shows the answer or what went wrong.

import { Problem } from "../api.js";
import { pointerReleased } from "../clicks.js";
import { fill, h } from "../dom.js";
import { forThePage } from "../words.js";
import { folded } from "./layout.js";
import { personLine } from "./people.js";

const SLOW_MS = 2000;

function problemNotice(error, retry) {
  if (!(error instanceof Problem)) reportError(error);
  return h(
    ".stack.tight",
    { role: "alert" },
    h(
      ".notice.danger.row.apart",
      forThePage(error.message),
      error.mayPass && h("button.small", { onclick: retry }, "Try again"),
    ),
    error.candidates?.length > 0 &&
      h(
        "ul.card.stack.tight",
        error.candidates.map((one) => h("li", personLine(one))),
      ),
  );
}

/** `slow` explains a long wait. Of several requests, only the latest is shown. */
export function region({ first = null, slow = "Still working…" } = {}) {
  const element = h(".region.stack", [first]);
  let latest = null;

  async function show(produce) {
    const turn = (latest = Symbol());
    const waiting = (text) => turn === latest && fill(element, h("p.waiting", { role: "status" }, text));
    element.setAttribute("aria-busy", "true");
    if (!element.hasChildNodes()) waiting("Loading…");
    const timer = setTimeout(waiting, SLOW_MS, slow);
    const interim = (content) => {
      clearTimeout(timer);
      if (turn === latest) fill(element, content);
    };
    let content;
    try {
      content = await produce(interim);
    } catch (error) {
      content = problemNotice(error, () => show(produce));
    }
    await pointerReleased();
    const hadFocus = element.contains(document.activeElement);
    interim(content);
    if (turn !== latest) return;
    element.setAttribute("aria-busy", "false");
    if (hadFocus) {
      element.tabIndex = -1;
      element.focus({ preventScroll: true });
    }
  }

  return { element, show };
}

/** A fold whose content is made when it is first opened. */
export function lazilyFolded(title, produce) {
  const content = region();
  const fold = folded(title, content.element);
  fold.addEventListener("toggle", () => content.show(produce), { once: true });
  return fold;
}
