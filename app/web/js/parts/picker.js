// A box that finds people as one types.

import { get } from "../api.js";
import { fill, h, newId } from "../dom.js";
import { distinguishing } from "./people.js";

const TYPING_PAUSE_MS = 120;
const SHOWN = 8;

export function afterTyping(action) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, TYPING_PAUSE_MS);
  };
}

/** `firstTry` is searched for as soon as the empty box gets the focus. */
export function personPicker({ label, onPick, firstTry = "" }) {
  const list = h("ul.options", {
    id: newId(),
    role: "listbox",
    "aria-label": "Matches",
    hidden: true,
    tabindex: -1,
  });
  const input = h("input", {
    type: "search",
    role: "combobox",
    placeholder: label,
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": label,
    "aria-autocomplete": "list",
    "aria-controls": list.id,
    "aria-expanded": "false",
    oninput: afterTyping(search),
    onfocus: () => {
      input.value ||= firstTry;
      input.select();
      search();
    },
    onkeydown: steer,
    onblur: () => setOpen(false),
  });
  let found = { query: "", people: [] };
  let active = 0;

  function setOpen(open) {
    list.hidden = !open;
    input.setAttribute("aria-expanded", String(open));
    if (!open) input.removeAttribute("aria-activedescendant");
  }

  function highlight(index) {
    active = index;
    for (const item of list.children) item.ariaSelected = String(item === list.children[index]);
    input.setAttribute("aria-activedescendant", list.children[index].id);
    list.children[index].scrollIntoView({ block: "nearest" });
  }

  function pick(person) {
    input.value = "";
    setOpen(false);
    onPick(person);
  }

  async function search() {
    const query = input.value.trim();
    if (!query) return setOpen(false);
    let nothing = "No one matches. Try the surname alone.";
    const answer = await get("authors", { q: query, limit: SHOWN }).catch((error) => {
      nothing = error.message;
      return { authors: [] };
    });
    if (query !== input.value.trim()) return;
    found = { query, people: answer.authors };
    const option = (attributes, ...content) =>
      h("li", { id: newId(), role: "option", ...attributes }, content);
    const options = found.people.map((person) =>
      option({ onclick: () => pick(person) }, h("strong", person.name), distinguishing(person, 1)),
    );
    fill(list, options.length ? options : option({ "aria-disabled": "true" }, nothing));
    setOpen(document.activeElement === input);
    if (options.length) highlight(0);
  }

  async function steer(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") setOpen(false);
    if (!step && event.key !== "Enter") return;
    event.preventDefault();
    // Enter, pressed before the list has caught up, must not pick from the old one.
    if (list.hidden || found.query !== input.value.trim()) await search();
    else if (step && found.people.length)
      highlight((active + step + found.people.length) % found.people.length);
    if (!step && found.query === input.value.trim() && found.people[active]) pick(found.people[active]);
  }

  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus in the box
  return h(".picker", input, list);
}
