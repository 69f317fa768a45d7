// The map of the loaded field, which the page opens on.

import { carried, linkTo, markAsLeft, remember } from "../address.js";
import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { exportButtons } from "../parts/downloads.js";
import { choiceField, field as labelled, restore, valuesOf, yearsField } from "../parts/forms.js";
import { card, empty, heading, notice, provenance } from "../parts/layout.js";
import { network } from "../parts/network.js";
import { personPicker } from "../parts/picker.js";
import { region } from "../parts/region.js";
import { aboutField, aboutGroup, aboutPerson, aboutTie, groupsTable, tiesTable } from "./map-details.js";
import { COLOURINGS, LINES, sceneOf } from "./map-scene.js";

const PEOPLE_DRAWN = 6000;
const PICKS = ["group", "tie", "author"];

export function map(choices) {
  const results = region({ slow: "Finding the communities. The next time will be quick." });
  const years = choices.get("years");
  results.show(async () => {
    const field = await get("map", { years, people: PEOPLE_DRAWN });
    if (field.groups.length) return explorer(field, choices);
    const search = h("a", { href: linkTo("/researchers") }, "Find a researcher");
    return empty(
      "No communities to draw",
      "No two authors of these years are linked by their papers.",
      search,
    );
  });
  function remap(event) {
    event.preventDefault();
    location.hash = linkTo("/", {
      ...carried([...PICKS, "year"]),
      ...valuesOf(period),
      years: period.elements.years.value,
    });
  }
  const period = h(
    "form.map-years",
    { onsubmit: remap },
    yearsField("Years to map", "years", { value: years, placeholder: "All" }),
    h("button", "Map these years"),
  );
  const lead = "People who write together, cite each other and use the same terms, in the loaded papers.";
  return [h(".row.apart", heading("Map of the field", lead), period), results.element];
}

function explorer(first, choices) {
  let field = first;
  let picked = Object.fromEntries(
    PICKS.filter((name) => choices.has(name)).map((name) => [name, choices.get(name)]),
  );
  const years = choices.get("years");
  const drawing = network({ name: "map", bounds: field.groups });
  const [details, ties] = [region({ slow: "Searching for pairs…" }), region({ slow: "Forecasting…" })];
  const waiting = h("div", { role: "status" });

  const steps = [
    null,
    ...new Set(field.groups.flatMap((group) => Object.keys(group.papers_by_year).map(Number))),
  ];
  steps.sort((a, b) => a - b);
  const start = Math.max(0, steps.indexOf(Number(choices.get("year"))));
  const slider = h("input", { type: "range", min: 0, max: steps.length - 1, value: start, oninput: redraw });
  const yearShown = h("small");
  const controls = h(
    "form.map-controls",
    { onsubmit: (event) => event.preventDefault(), onchange: update },
    personPicker({ label: "Find on the map", onPick: (person) => pick({ author: person.id }) }),
    choiceField("Colour by", "colour", COLOURINGS),
    choiceField(
      "Lines",
      "lines",
      Object.entries(LINES).map(([kind, { title }]) => [kind, title]),
    ),
    labelled("Year", slider, null, yearShown),
  );
  restore(controls, choices);
  const chosen = () => ({ ...valuesOf(controls), year: steps[slider.valueAsNumber], ...picked });

  function redraw() {
    slider.setAttribute("aria-valuetext", fill(yearShown, chosen().year ?? "All years").textContent);
    drawing.show(sceneOf(field, chosen(), pick));
  }

  function note(replace) {
    remember({ years, ...chosen() }, { replace });
    markAsLeft();
  }

  function update(event) {
    if (event) note(true);
    redraw();
    ties.show(async () => {
      if (chosen().lines === "forecast" && !field.forecast) {
        fill(waiting, notice("Forecasting the ties between communities…"));
        const forecast = await get("map", { years, forecast: true }).finally(() => fill(waiting));
        field = { ...field, ties: forecast.ties, forecast: forecast.forecast };
        redraw();
      }
      const notes = chosen().lines === "forecast" ? field.forecast.notes : [];
      return [tiesTable(field, chosen().lines, pick), notes.map((text) => notice(text))];
    });
  }

  async function explain() {
    const group = field.groups[picked.group - 1];
    const tie = field.ties.find(({ a, b }) => `${a}-${b}` === picked.tie);
    const whole = h("button.small", { type: "button", onclick: () => pick({}) }, "The whole field");
    if (!picked.author) drawing.zoomTo(group);
    if (group) return [aboutGroup(field, group), whole];
    if (tie) return [await aboutTie(field, tie, years), whole];
    if (!picked.author) return aboutField(field, pick);
    const { found } = await get("map", { years, author: picked.author });
    drawing.zoomTo(field.groups[found.group - 1]);
    const isDrawn = field.people.some(({ id }) => id === found.author.id);
    return [aboutPerson(field, found, isDrawn, pick), whole];
  }

  function pick(next) {
    picked = next;
    note(false);
    redraw();
    details.show(explain);
    details.element.tabIndex = -1;
    details.element.focus({ preventScroll: true });
    drawing.element.scrollIntoView({ block: "nearest" });
  }

  update();
  // The picture must know its size before it can zoom.
  details.show(async () => {
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return explain();
  });
  const growth =
    field.growth && ` Growth is of papers, from ${field.growth.earlier} to ${field.growth.recent}.`;
  return [
    h(".map", h(".card.stack.tight", controls, waiting, drawing.element), details.element),
    ties.element,
    card(
      {
        title: "Communities",
        lead: `A paper counts for each community that it has an author in.${growth ?? ""}`,
        actions: exportButtons({ path: "map", query: { years } }),
      },
      groupsTable(field, pick),
    ),
    provenance(field),
  ];
}
