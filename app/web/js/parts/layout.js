// The blocks that views are laid out with.

import { asLeft, carried, current, digest, linkTo } from "../address.js";
import { fill, h } from "../dom.js";
import { count, joined } from "../format.js";
import { methodTitle } from "../methods.js";
import { keepPlace, keptPlace } from "../place.js";
import { forThePage } from "../words.js";
import { activeChoices } from "./forms.js";

const toned = (selector, tone) => (tone ? `${selector}.${tone}` : selector);

export const heading = (title, lead) =>
  h("header.stack.tight", h("h1", title), lead && h("p.muted.prose", lead));

/** Tabs that are given `values` are views of one question, and pass all its choices on. Others open as they were left. */
export function tabs(titles, values) {
  const target = (path) => (values ? linkTo(path, { ...values, ...carried() }) : asLeft(path));
  const links = Object.entries(titles).map(([path, title]) => {
    const link = h("a", { href: target(path), "aria-current": path === current().path && "page" }, title);
    link.addEventListener("retarget", () => (link.href = values ? linkTo(path, carried()) : asLeft(path)));
    return link;
  });
  return h("nav.tabs", { "aria-label": "Views" }, links);
}

export const card = ({ title, lead = null, actions = null }, ...content) =>
  h(
    "section.card.stack",
    h("header.entry", h(".grows", h("h2", title), lead && h("p.muted.small.lead", lead)), actions),
    content,
  );

export const empty = (title, advice, action) =>
  h(".card.empty", h("h2", title), h("p", typeof advice === "string" ? forThePage(advice) : advice), action);

export const folded = (title, ...content) => h("details", h("summary", title), h(".stack", content));

export const badge = (text, tone, title) => h(toned("span.badge", tone), { title }, text);

export const notice = (content, tone) =>
  h(toned(".notice", tone), typeof content === "string" ? forThePage(content) : content);

export const chips = (items) =>
  h(
    ".chips",
    items.map((item) => (typeof item === "string" ? h("span.chip", item) : item)),
  );

export const tiles = (figures) =>
  h(
    "dl.tiles",
    Object.entries(figures).map(([name, value]) =>
      h(".card", h("dt", name), h("dd", typeof value === "number" ? count(value) : value)),
    ),
  );

/** A list that folds what comes after its first few items. */
export function shortened(selector, items, shown) {
  const rest = items.slice(shown);
  return [
    h(selector, items.slice(0, shown)),
    rest.length > 0 && folded(`${rest.length} more`, h(selector, rest)),
  ];
}

/** A form beside its results. Where there is no room for both, it starts folded above them, naming what is set. */
export function withSide(form, results, title = "Filters") {
  const summary = h("summary");
  const name = () => fill(summary, title, chips(activeChoices(form)));
  form.addEventListener("change", name);
  name();
  const awaitsInput = results.querySelector(".empty") !== null && !activeChoices(form).length;
  const open = awaitsInput || matchMedia("(min-width: 56.01rem)").matches;
  return h(".with-side", h("details.side", { open }, summary, form), results);
}

export const bar = (share) => h("span.bar", h("span", { style: `width: ${share * 100}%` }));

export const provenance = ({ provenance: { data_version, period, method, product_version } }) =>
  h(
    "p.provenance",
    joined([
      `Data version ${data_version}`,
      period && `years ${period}`,
      method && `method: ${methodTitle(method)}`,
      `Collabcast ${product_version}`,
    ]),
  );

/** A tall or wide block that the keyboard can scroll. */
export const scrolling = (label, content) =>
  h(".scrolls", { tabindex: 0, role: "group", "aria-label": label }, content);

/** `columns` are headings; those in `numbers` are aligned right. */
export function table(label, columns, rows, numbers = []) {
  const cell = (tag, index) => (numbers.includes(columns[index]) ? `${tag}.number` : tag);
  return scrolling(
    label,
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          columns.map((column, index) => h(cell("th", index), { scope: "col" }, column)),
        ),
      ),
      h(
        "tbody",
        rows.map((row) =>
          h(
            "tr",
            row.map((value, index) => h(cell("td", index), [value])),
          ),
        ),
      ),
    ),
  );
}

/** Previous and next, for one page of `total` rows. */
export function pager({ total, offset, limit }, turnTo) {
  if (total <= limit && !offset) return null;
  const turn = (text, to) =>
    h(
      "button.small",
      { "data-repeats": true, disabled: to <= -limit || to >= total, onclick: () => turnTo(Math.max(to, 0)) },
      text,
    );
  return h(
    ".row.apart",
    h(
      "small",
      `${count(Math.min(offset + 1, total))}–${count(Math.min(offset + limit, total))} of ${count(total)}`,
    ),
    h(".row", turn("Previous", offset - limit), turn("Next", offset + limit)),
  );
}

/** Pages through items that are all at hand. */
export function paged(items, limit, render) {
  const element = h(".stack.tight", { tabindex: -1 });
  function show(offset) {
    return fill(
      element,
      render(items.slice(offset, offset + limit)),
      pager({ total: items.length, offset, limit }, turnTo),
    );
  }
  const name = `page-${items.length}-${digest(JSON.stringify(items[0] ?? ""))}`;
  function turnTo(offset) {
    keepPlace(name, offset);
    show(offset).focus();
  }
  return show(keptPlace(name) ?? 0);
}
