// Saves answers as files. They are fetched rather than linked, because a link cannot carry the key.

import { send } from "../api.js";
import { fill, h } from "../dom.js";
import { settled } from "../place.js";
import { forThePage } from "../words.js";

export function saveAs(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Applies what was typed but not yet asked. Returns the button that then stands where `button` stood, if any. */
async function caughtUp(button) {
  const alike = () =>
    [...document.querySelectorAll("main [data-saves]")].filter(
      (one) => one.getAttribute("data-saves") === button.dataset.saves,
    );
  const index = alike().indexOf(button);
  for (const one of document.querySelectorAll("main, main form")) one.dispatchEvent(new Event("catchup"));
  if (button.closest("[aria-busy=true]") || !button.isConnected) await settled();
  return button.isConnected ? button : alike()[index];
}

/** The file holds the answer to the form as it stands, which is by then also on the screen. */
export function downloadButton(text, call) {
  const failure = h("small", { role: "alert" });
  const onclick = async () => (await caughtUp(button))?.dispatchEvent(new Event("save"));
  const button = h("button.small", { type: "button", "data-saves": text, onclick, onsave: save }, text);
  async function save() {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    fill(failure);
    fill(button, "Preparing…");
    try {
      const response = await send(call);
      const [, name] = response.headers.get("Content-Disposition").match(/filename="(.+?)"/);
      saveAs(await response.blob(), name);
    } catch (error) {
      fill(failure, forThePage(error.message));
    }
    fill(button, text);
    button.ariaDisabled = null;
  }
  return h("span", button, failure);
}

/** The same call again, as a spreadsheet. */
export function exportButtons(call) {
  const as = (format) => ({ ...call, query: { ...call.query, format } });
  return h(
    ".row",
    h("small", "Export"),
    downloadButton("CSV", as("csv")),
    downloadButton("Excel", as("xlsx")),
  );
}
