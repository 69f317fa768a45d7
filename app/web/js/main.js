// Starts the page, and shows the view that the address names.

import { asLeft, current, linkTo } from "./address.js";
import { forgetKey, Problem } from "./api.js";
import { guardClicks } from "./clicks.js";
import { fill, h } from "./dom.js";
import { takeDrops } from "./drops.js";
import { fetchMethods } from "./methods.js";
import { progressLine } from "./parts/jobs.js";
import { badge, empty, notice } from "./parts/layout.js";
import { personPicker } from "./parts/picker.js";
import { region } from "./parts/region.js";
import { returnToPlace, watchPlace } from "./place.js";
import { keepRefreshing, refresh, service } from "./service.js";
import { SECTIONS } from "./views.js";
import { quotedLabel } from "./words.js";

const part = (id) => document.getElementById(id);

const notFound = () =>
  h(
    ".empty",
    h("h1", "There is no such page"),
    h("a", { href: linkTo("/researchers") }, "Find a researcher"),
  );

const needsData = () => [
  h("h1.unseen", "No data"),
  empty(
    "No papers are loaded yet",
    "This view works on your own publication records.",
    h("a.button.primary", { href: linkTo("/data") }, "Add data"),
  ),
];

// What the view on screen was drawn from.
let drawn = null;
const present = () => ({ version: service.stats.data_version, mayWrite: service.health.may_write });

async function viewOf({ path, choices }) {
  if (!service.health) await refresh();
  await fetchMethods();
  drawn = { ...present(), isEmpty: !service.stats.papers };
  if (!service.stats.papers && path !== "/data") {
    if (path === "/") location.replace(linkTo("/data"));
    return needsData();
  }
  const views = Object.assign({}, ...Object.values(SECTIONS));
  if (!Object.hasOwn(views, path)) return notFound();
  const view = await views[path]().catch((error) => {
    if (!(error instanceof TypeError)) throw error;
    // A browser does not ask again for a script that it failed to fetch.
    throw new Problem({ status: 404, detail: "This view could not be fetched. Reload the page." });
  });
  return view(choices);
}

function missingNotice(names) {
  const named = names.map(quotedLabel).filter(Boolean);
  const consequence = current().choices.has("job")
    ? "The result below used it, but the form cannot show it."
    : "Nothing below takes that into account.";
  return notice(
    `This address came without ${named.join(" and ") || "its lists of people"}. ${consequence} ` +
      "Long or confidential text stays in the browser tab where it was entered.",
    "warning",
  );
}

function showMenu() {
  const link = ([title, views]) =>
    h("a", { href: asLeft(Object.keys(views)[0]), "aria-current": current().path in views && "page" }, title);
  fill(part("nav"), Object.entries(SECTIONS).map(link));
}

async function show() {
  const address = current();
  const page = region();
  showMenu();
  fill(part("news"));
  fill(part("main"), page.element);
  scrollTo(0, 0);
  const shown = page.show(() => viewOf(address));
  returnToPlace();
  await shown;
  if (!page.element.isConnected) return;
  if (address.missing.length) {
    const warning = missingNotice(address.missing);
    const isMadeGood = () => address.missing.every((name) => current().choices.has(name));
    fill(part("news"), warning);
    page.element.addEventListener("change", () => isMadeGood() && warning.remove());
  }
  document.title = `${page.element.querySelector("h1")?.textContent ?? "Problem"} · Collabcast`;
  (page.element.querySelector("[data-focus]") ?? part("main")).focus({ preventScroll: true });
}

const isOutdated = () => drawn && drawn.version !== present().version;

/**
 * A view with no work in it is drawn again at once. Any other waits for the reader.
 * @param {CustomEvent} change
 */
function keepViewTrue({ detail: { ownChange } }) {
  if (!drawn) return;
  if (ownChange) drawn = { ...drawn, version: present().version, isEmpty: !service.stats.papers };
  if (drawn.mayWrite !== present().mayWrite) return show();
  if (!isOutdated() || part("main").querySelector(".job")) return;
  if (drawn.isEmpty || !service.stats.papers || current().path === "/data") return show();
  if (part("news").querySelector("button")) return;
  const update = h("button.small", { onclick: show }, "Show the current data");
  part("news").append(
    h(".notice.warning.row.apart", "The data has changed since this view was drawn.", update),
  );
}

let labelled = "";
function showLabels() {
  const { health, stats } = service;
  part("search").hidden = !stats.papers;
  const labels = [
    stats.synthetic && badge("Synthetic data", "warning", "These people and papers are invented"),
    !health.may_write && badge("Read-only", "", "No imports or corrections can be made"),
    health.updating &&
      badge("Updating", "", "A new data version is being prepared; answers use the last one"),
    health.keys_required && h("button.small", { onclick: forgetKey }, "Forget key"),
  ];
  const text = labels.map((label) => label.textContent).join();
  if (text !== labelled) fill(part("labels"), labels);
  labelled = text;
}

const search = personPicker({
  label: "Find a researcher",
  onPick: (person) => (location.hash = linkTo("/suggestions", { author: person.id })),
});
fill(part("search"), search);
part("skip").addEventListener("click", (event) => {
  event.preventDefault();
  part("main").focus();
});
service.addEventListener("change", showLabels);
service.addEventListener("change", keepViewTrue);
part("main").addEventListener("catchup", () => isOutdated() && show());
addEventListener("remembered", () => {
  for (const link of document.querySelectorAll(".tabs a")) link.dispatchEvent(new Event("retarget"));
});
addEventListener("preparing", (/** @type {CustomEvent} */ { detail: job }) => {
  for (const line of part("main").querySelectorAll(".waiting")) fill(line, progressLine(job));
});
addEventListener("popstate", show);
guardClicks();
takeDrops(() => {
  const advice =
    "Nothing was loaded. Publication records are added under Data; a form opens files by its own button.";
  fill(part("news"), notice(advice, "warning"));
});
watchPlace();
keepRefreshing();
show();
