// Draws two people, and those who stand between them, with a line for each layer that links them.

import { linkTo } from "../address.js";
import { fill, h, svg } from "../dom.js";
import { percent } from "../format.js";
import { LAYERS } from "../methods.js";
import { personLink, placeOf } from "../parts/people.js";

const ROW_PX = 44;
const LINE_GAP_PX = 5;
const inWords = new Intl.ListFormat("en");

const layerNames = (layers) => inWords.format(layers.map((layer) => LAYERS[layer]));

const initials = (name) =>
  name
    .split(",")
    .reverse()
    .map((part) => [...part.trim()][0] ?? "")
    .join("")
    .slice(0, 2);

/** The lines from one end to every row. They stretch with the page, while names stay at their size. */
function fan(rows, side) {
  const height = rows.length * ROW_PX;
  const [from, to] = side === "a" ? [0, 100] : [100, 0];
  const bundles = rows.map((row, index) => {
    const layers = row[`${side}_layers`];
    const lines = layers.map((layer, place) => {
      const shift = (place - (layers.length - 1) / 2) * LINE_GAP_PX;
      const [start, end] = [height / 2 + shift / 2, (index + 0.5) * ROW_PX + shift];
      return svg(`path.layer-${layer}`, { d: `M${from} ${start} C50 ${start} 50 ${end} ${to} ${end}` });
    });
    return svg("g", { "data-row": index }, lines);
  });
  return svg(
    "svg.fan",
    { viewBox: `0 0 100 ${height}`, preserveAspectRatio: "none", height, "aria-hidden": "true" },
    bundles,
  );
}

const end = (person) =>
  h(
    "a.end",
    { href: linkTo("/suggestions", { author: person.id }), "aria-label": person.name },
    h("span.avatar", initials(person.name)),
    h("span.end-name", person.name),
  );

function legend(rows) {
  const used = Object.keys(LAYERS).filter((layer) =>
    rows.some((row) => [...row.a_layers, ...row.b_layers].includes(layer)),
  );
  const sample = (layer) =>
    svg("svg", { width: 30, height: 8, "aria-hidden": "true" }, svg(`path.layer-${layer}`, { d: "M1 4H29" }));
  return h(
    "ul.row.legend",
    used.map((layer) => h("li", sample(layer), ` ${LAYERS[layer]}`)),
  );
}

export function linkPicture({ a, b, middles, direct_layers, scores }, years) {
  const direct = direct_layers.length ? [{ a_layers: direct_layers, b_layers: direct_layers }] : [];
  const rows = [...direct, ...middles];
  const hint = "Choose someone in the middle to see how they are linked to each.";
  const detail = h(".notice", { role: "status" }, hint);

  function describe({ author, a_layers, b_layers, score }) {
    if (!author) return `The two are linked directly by ${layerNames(a_layers)}.`;
    const linked = (person, layers) => [
      h("a", { href: linkTo("/pair", { a: person.id, b: author.id, years }) }, `to ${person.name}`),
      ` by ${layerNames(layers)}`,
    ];
    return [
      personLink(author),
      placeOf(author) && ` (${placeOf(author)})`,
      [" is linked ", linked(a, a_layers), ", and ", linked(b, b_layers), ". "],
      scores.maa > 0 && `They account for ${percent(score / scores.maa)} of the Multiplex Adamic-Adar score.`,
    ];
  }

  function choose(index) {
    const chosen = buttons[index].getAttribute("aria-pressed") === "true" ? null : index;
    buttons.forEach((button, at) => button.setAttribute("aria-pressed", String(at === chosen)));
    for (const bundle of picture.querySelectorAll("[data-row]")) {
      bundle.classList.toggle("faded", chosen !== null && Number(bundle.dataset.row) !== chosen);
    }
    fill(detail, chosen === null ? hint : describe(rows[chosen]));
  }

  const buttons = rows.map(({ author }, index) =>
    h(
      author ? "button.small" : "button.small.direct",
      { "aria-pressed": "false", onclick: () => choose(index) },
      h("span.one-line", author?.name ?? "Directly"),
    ),
  );
  const middle = h(".middles", { style: `grid-auto-rows: ${ROW_PX}px` }, buttons);
  const picture = h(".link-picture", end(a), fan(rows, "a"), middle, fan(rows, "b"), end(b));
  return [picture, legend(rows), detail];
}
