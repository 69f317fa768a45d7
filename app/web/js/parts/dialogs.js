// Questions that need an answer before the page goes on.

import { h, newId } from "../dom.js";

/** Resolves, once the dialog closes, to whether its form was sent. */
function modal(title, content, action, { cancellable = false } = {}) {
  const id = newId();
  const dialog = h(
    "dialog",
    { "aria-labelledby": id },
    h(
      "form.stack",
      { method: "dialog" },
      h("h2", { id }, title),
      content,
      h(
        ".row",
        h("button.primary", { value: "sent" }, action),
        cancellable &&
          h("button", { type: "button", autofocus: true, onclick: () => dialog.close() }, "Cancel"),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "sent");
    });
  });
}

export const confirmed = (title, consequence, action) =>
  modal(title, h("p", consequence), action, { cancellable: true });

export const inform = (title, content) => modal(title, content, "Close");

export async function askForKey(refused) {
  const id = newId();
  // A header can carry nothing but these characters.
  const input = h("input", { id, type: "password", required: true, pattern: "[ -~]+", autocomplete: "off" });
  const content = [
    refused
      ? h("p.notice.danger", { role: "alert" }, "That key was not accepted. Check it and try again.")
      : h("p.muted", "Ask whoever runs this service for one. It is kept until you close this tab."),
    h(".field", h("label", { for: id }, "API key"), input),
  ];
  const sent = await modal("This service needs a key", content, "Continue");
  return sent ? input.value.trim() : askForKey(refused);
}
