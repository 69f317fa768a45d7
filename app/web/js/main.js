// Starts the page, and shows the view that the address names.

import { current, linkTo } from "./address.js";
import { forgetKey } from "./api.js";
import { fill, h } from "./dom.js";
import { badge, empty } from "./parts/layout.js";
import { personPicker } from "./parts/picker.js";
import { region } from "./parts/region.js";
import { keepRefreshing, refresh, service } from "./service.js";
import { bridges } from "./views/bridges.js";
import { callPartners, team } from "./views/call.js";
import { conflicts } from "./views/conflicts.js";
import { corrections } from "./views/corrections.js";
import { data } from "./views/data.js";
import { duplicates } from "./views/duplicates.js";
import { backtest, classifierStudy, multiplexStudy, networks } from "./views/evidence.js";
import { pair } from "./views/pair.js";
import { profile } from "./views/profile.js";
import { researchers } from "./views/researchers.js";
import { suggestions } from "./views/suggestions.js";

// A view takes the address's choices and returns its elements. Each section's first view is the one it opens.
const SECTIONS = {
  Researchers: { "/": researchers, "/suggestions": suggestions, "/profile": profile, "/pair": pair },
  "Call partners": { "/call": callPartners, "/team": team },
  Conflicts: { "/conflicts": conflicts },
  Bridges: { "/bridges": bridges },
  Evidence: {
    "/backtest": backtest,
    "/multiplex-study": multiplexStudy,
    "/classifier-study": classifierStudy,
    "/networks": networks,
  },
  Data: { "/data": data, "/duplicates": duplicates, "/corrections": corrections },
};

const part = (id) => document.getElementById(id);

const notFound = () =>
  h(".empty", h("h1", "There is no such page"), h("a", { href: linkTo("/") }, "Find a researcher"));

const needsData = () => [
  h("h1.unseen", "No data"),
  empty(
    "No papers are loaded yet",
    "This view works on your own publication records.",
    h("a.button.primary", { href: linkTo("/data") }, "Add data"),
  ),
];

async function viewOf({ path, choices }) {
  if (!service.health) await refresh();
  if (!service.stats.papers && path !== "/data") {
    if (path === "/") location.replace(linkTo("/data"));
    return needsData();
  }
  const views = Object.assign({}, ...Object.values(SECTIONS));
  return Object.hasOwn(views, path) ? views[path](choices) : notFound();
}

async function show() {
  const address = current();
  fill(
    part("nav"),
    Object.entries(SECTIONS).map(([title, views]) =>
      h("a", { href: linkTo(Object.keys(views)[0]), "aria-current": address.path in views && "page" }, title),
    ),
  );
  const page = region();
  fill(part("main"), page.element);
  scrollTo(0, 0);
  await page.show(() => viewOf(address));
  if (!page.element.isConnected) return;
  document.title = `${page.element.querySelector("h1")?.textContent ?? "Problem"} · Collabcast`;
  (page.element.querySelector("[data-focus]") ?? part("main")).focus({ preventScroll: true });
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
addEventListener("popstate", show);
keepRefreshing();
show();
