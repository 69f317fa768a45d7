// The co-authorship network of each period.

import { go } from "../address.js";
import { h } from "../dom.js";
import { count } from "../format.js";
import { choiceField } from "../parts/forms.js";
import { card } from "../parts/layout.js";
import { network, palette } from "../parts/network.js";
import { populations, studyView } from "./study.js";

/** @param {Api["PopulationNetworks"]} population */
function drawing({ population, periods, drawn }) {
  const picture = network({ name: "network", bounds: drawn });
  const { colourOf, legend } = palette(drawn.map(({ region }) => (region === "Unknown" ? null : region)));

  function show(index) {
    const { period, active, drawn: places, drawn_links } = periods[index];
    const dot = (place, rank) => ({
      ...drawn[place],
      label: drawn[place].name,
      tip: `${drawn[place].name} · ${drawn[place].region}`,
      colour: colourOf(drawn[place].region),
      weight: 0.4 * (1 - rank / places.length) ** 4,
      onPick: () => go("/profile", { author: drawn[place].id }),
    });
    const dots = new Map(places.map((place, rank) => [place, dot(place, rank)]));
    picture.show({
      title: `Co-authorships in ${period}: ${population}`,
      caption:
        `The ${count(dots.size)} best connected of the period's ${count(active)} active researchers, coloured ` +
        "by their last region. Each has the same place in every period. Zoom in for more names.",
      legend,
      dots: [...dots.values()],
      links: drawn_links.map((ends) => ends.map((place) => dots.get(place))),
    });
  }

  const choice = choiceField("Period drawn", "period", [...periods.map(({ period }) => period).entries()]);
  const select = choice.querySelector("select");
  select.addEventListener("change", () => show(select.selectedIndex));
  select.selectedIndex = periods.length - 1;
  show(select.selectedIndex);
  return card({ title: `Co-authorships: ${population}`, actions: h("div", choice) }, picture.element);
}

export const networks = studyView({
  kind: "networks",
  about: "Counts and draws the co-authorship network of each period, by region, to show how it grows.",
  action: "Draw the networks",
  fields: populations,
  headline: (result) => result.populations.filter(({ drawn }) => drawn.length).map(drawing),
  featured: [[/^regions/, ""]],
});
