// Saves answers as files. They are fetched rather than linked, because a link cannot carry the key.

import { send } from "../api.js";
import { fill, h } from "../dom.js";

export function downloadButton(text, call) {
  const failure = h("small", { role: "alert" });
  async function save({ currentTarget: button }) {
    fill(failure);
    fill(button, "Preparing…");
    try {
      const response = await send(call);
      const [, name] = response.headers.get("Content-Disposition").match(/filename="(.+?)"/);
      const href = URL.createObjectURL(await response.blob());
      h("a", { href, download: name }).click();
      URL.revokeObjectURL(href);
    } catch (error) {
      fill(failure, error.message);
    }
    fill(button, text);
  }
  return h("span", h("button.small", { type: "button", onclick: save }, text), failure);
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
