// Labelled fields, and forms whose values live in the address.

import { remember } from "../address.js";
import { h, newId } from "../dom.js";

export function field(label, control, hint, action) {
  control.id = newId();
  const note = hint && h("small", { id: newId() }, hint);
  if (note) control.setAttribute("aria-describedby", note.id);
  return h(".field", h(".row.apart", h("label", { for: control.id }, label), action), control, note);
}

export const textField = (label, name, { hint, ...attributes } = {}) =>
  field(label, h("input", { name, autocomplete: "off", ...attributes }), hint);

export const numberField = (label, name, attributes) =>
  textField(label, name, { type: "number", min: 1, ...attributes });

export const yearsField = (label, name, attributes) =>
  textField(label, name, {
    pattern: "\\s*\\d{4}\\s*([\\-–]\\s*\\d{4}\\s*)?",
    title: "Years, as 2010-2015",
    ...attributes,
  });

/** `options` maps values to their titles, or lists [value, title] where the order of numbers matters. */
export function choiceField(label, name, options, hint) {
  const entries = Array.isArray(options) ? options : Object.entries(options);
  return field(
    label,
    h(
      "select",
      { name },
      entries.map(([value, title]) => h("option", { value }, title)),
    ),
    hint,
  );
}

export const checkField = (label, name, hint) =>
  h("label.check", h("input", { type: "checkbox", name }), h("span", label, hint && h("small", hint)));

export const sideBySide = (...fields) => h(".fields", fields);

export const splitAt = (separator, text = "") =>
  text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);

export function fileChooser(text, attributes, onChosen) {
  const input = h("input", { type: "file", hidden: true, ...attributes });
  input.addEventListener("change", (event) => {
    event.stopPropagation();
    if (input.files.length) onChosen([...input.files]);
    input.value = "";
  });
  return h("span", h("button.small", { type: "button", onclick: () => input.click() }, text), input);
}

const controlsOf = (form) => [...form.elements].filter((control) => control.name);

function valueOf(control) {
  if (control.type === "checkbox") return control.checked;
  return control.type === "number" && control.value ? control.valueAsNumber : control.value.trim();
}

/** The form's filled fields, by name. */
export const valuesOf = (form) =>
  Object.fromEntries(
    controlsOf(form)
      .map((control) => [control.name, valueOf(control)])
      .filter(([, value]) => value || value === 0),
  );

function restore(form, choices) {
  for (const control of controlsOf(form)) {
    const value = history.state?.[control.name] ?? choices.get(control.name);
    if (value === null) continue;
    if (control.type === "checkbox") control.checked = value === "true";
    else control.value = value;
    if (value !== control.defaultValue) control.closest("details")?.setAttribute("open", "");
  }
}

/**
 * A form that is filled from the address and, when sent, writes itself back and calls `onAsk(values)`.
 * Lists of people may be long or confidential, so fields marked `data-pasted` stay out of the URL.
 * A `live` form asks whenever a field changes.
 */
export function inquiry({ choices, fields, action, onAsk, live = false }) {
  const form = h("form.card.stack", { onsubmit: submit }, fields, h("div", h("button.primary", action)));
  function submit(event) {
    event.preventDefault();
    const values = valuesOf(form);
    const where = (isPasted) =>
      Object.fromEntries(
        Object.entries(values).filter(([name]) => "pasted" in form.elements[name].dataset === isPasted),
      );
    remember(where(false), { pasted: where(true) });
    onAsk(values);
    // Results that start below the window would otherwise arrive unseen.
    const results = form.nextElementSibling;
    if (event.submitter && results?.getBoundingClientRect().top > innerHeight / 2)
      results.scrollIntoView({ behavior: "smooth" });
  }
  if (live) form.addEventListener("change", () => form.checkValidity() && form.requestSubmit());
  restore(form, choices);
  return form;
}
