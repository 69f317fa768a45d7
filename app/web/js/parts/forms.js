// Labelled fields, and forms whose values live in the address.

import { carried, current, markAsLeft, PLACE, remember, setAside } from "../address.js";
import { h, newId } from "../dom.js";
import { labelOf } from "../words.js";
import { afterTyping } from "./picker.js";

export function field(label, control, hint, action) {
  control.id = newId();
  const note = hint && h("small", { id: newId() }, hint);
  if (note) control.setAttribute("aria-describedby", note.id);
  return h(".field", h(".row.apart", h("label", { for: control.id }, label), action), control, note);
}

export const textField = (label, name, /** @type {Record<string, any>} */ { hint, ...attributes } = {}) =>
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

const controlsOf = (form) => [...form.elements].filter((control) => control.name && control.type !== "file");

function heldBy(control) {
  if (control.type === "checkbox") return control.checked;
  return control.type === "number" && control.value ? control.valueAsNumber : control.value.trim();
}

/** The form's filled fields, by name. */
export const valuesOf = (form) =>
  Object.fromEntries(
    controlsOf(form)
      .map((control) => [control.name, heldBy(control)])
      .filter(([, value]) => value || value === 0),
  );

/** Fills a form's fields from `choices`, and opens the folds that then hold something. */
export function restore(form, choices) {
  for (const control of controlsOf(form).filter(({ name }) => choices.has(name))) {
    const value = choices.getAll(control.name).join(control.tagName === "TEXTAREA" ? "\n" : "; ");
    if (control.type === "checkbox") control.checked = value === "true";
    else if (!control.options || [...control.options].some((one) => one.value === value))
      control.value = value;
    if (!isAtDefault(control)) control.closest("details:not(.side)")?.setAttribute("open", "");
  }
  form.dispatchEvent(new Event("restored"));
}

function isAtDefault(control) {
  if (control.type === "checkbox") return control.checked === control.defaultChecked;
  if (!control.options) return control.value === control.defaultValue;
  return (
    control.selectedIndex ===
    Math.max(
      0,
      [...control.options].findIndex((one) => one.defaultSelected),
    )
  );
}

/** What the user has set, in words: ["Country: Italy", "Holds a PhD"]. */
export const activeChoices = (form) =>
  controlsOf(form)
    .filter((control) => !isAtDefault(control) && heldBy(control) !== "" && labelOf(control))
    .map((control) => {
      if (control.type === "checkbox") return `${labelOf(control)}${control.checked ? "" : ": no"}`;
      if (control.tagName === "TEXTAREA") return labelOf(control);
      return `${labelOf(control)}: ${control.selectedOptions?.[0].text ?? control.value}`;
    });

/** A form's fields as an address holds them, the empty ones too, so that they replace what it held. */
function addressOf(form) {
  const written = (control) => {
    const value = heldBy(control);
    if (value === false && control.defaultChecked) return "false";
    return value && "pasted" in control.dataset ? setAside(value) : value;
  };
  return Object.fromEntries(controlsOf(form).map((control) => [control.name, written(control)]));
}

/**
 * A form that is filled from the address, keeps the address up to date as one types, and calls `onAsk(values)`
 * when it is sent. Fields marked `data-pasted` are confidential: they stay in this tab, and out of the URL.
 * A `live` form asks whenever a field changes. One that `startsJob` asks only when its button is pressed.
 */
export function inquiry({ choices, fields, action, onAsk, live = false, startsJob = false }) {
  const clear = h("button.plain", { type: "button", onclick: startOver }, "Clear");
  const form = h(
    "form.card.stack",
    { onsubmit: submit },
    fields,
    h(".row", h("button.primary", action), clear),
  );
  const { path } = current();
  let isEdited = false;

  // The edits between two questions share one step of the history, so Back returns to the last answer.
  function write() {
    if (!form.isConnected || current().path !== path) return;
    const before = location.hash;
    remember({ ...carried(), ...addressOf(form) }, { replace: isEdited });
    isEdited ||= location.hash !== before;
    markAsLeft();
    offerClear();
  }

  function submit(event) {
    event.preventDefault();
    write();
    isEdited = false;
    asked = JSON.stringify(valuesOf(form));
    onAsk(valuesOf(form));
    // Results that start below the window would otherwise arrive unseen.
    const results = (form.closest("details") ?? form).nextElementSibling;
    if (event.submitter && results?.getBoundingClientRect().top > innerHeight / 2)
      results.scrollIntoView({ behavior: "smooth" });
  }

  function startOver() {
    const names = controlsOf(form).flatMap(({ name, type }) => (type === "hidden" ? [] : name));
    remember(carried([...PLACE, ...names]));
    markAsLeft();
    dispatchEvent(new Event("popstate"));
  }

  const offerClear = () => (clear.hidden = !activeChoices(form).length);
  const isUnsent = () => JSON.stringify(valuesOf(form)) !== asked;
  const askIfUnsent = () => isUnsent() && form.checkValidity() && form.requestSubmit();
  const writeIfChanged = () => (isEdited || isUnsent()) && write();

  form.addEventListener("restored", offerClear);
  restore(form, choices);
  let asked = JSON.stringify(valuesOf(form));
  form.addEventListener("input", afterTyping(writeIfChanged));
  form.addEventListener("change", writeIfChanged);
  if (live) form.addEventListener("change", askIfUnsent);
  if (!startsJob) form.addEventListener("catchup", askIfUnsent);
  return form;
}
