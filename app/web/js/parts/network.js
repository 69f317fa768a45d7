// A picture of a network to zoom into: circles for communities, ties between them, and dots for people.

import "../../vendor/d3.min.js";
import { fill, h, stylesheet, svg } from "../dom.js";
import { pictureButtons } from "./network-file.js";
import { FONT, INK, paint } from "./network-paint.js";

await stylesheet("map");

const { d3 } = /** @type {any} */ (globalThis);
const MARGIN = 28;
const DEEPEST_ZOOM = 60;
const REACH = 12; // pixels from a dot within which a click means it

export const GREY = "#b4bac1";
const COLOURS = [...d3.schemeTableau10.slice(0, 9), "#4b2e83"];

export const colourOfNumber = (number) =>
  d3.hcl((number * 137.5 + 250) % 360, 48, 52 + (number % 3) * 7).formatHex();

/** A share's growth, from orange for shrinking through grey to blue. */
export const colourOfGrowth = d3.scaleLinear([-1, 0, 1], ["#c2510a", "#c9cdd2", "#0b5cad"]).clamp(true);

/** Gives the commonest values a colour each, and the rest grey. */
export function palette(values) {
  const counts = d3.rollups(values.filter(Boolean), (same) => same.length, String);
  const commonest = d3.sort(counts, ([, count]) => -count).slice(0, COLOURS.length);
  const colours = new Map(commonest.map(([value], rank) => [value, COLOURS[rank]]));
  const hasRest = values.some((value) => !colours.has(value));
  return {
    colourOf: (value) => colours.get(value) ?? GREY,
    legend: [...colours, ...(hasRest ? [["Other or not known", GREY]] : [])],
  };
}

/**
 * `show({title, caption, legend, circles, ties, dots, links})` draws a scene; see network-paint.js for its parts.
 * `bounds` lists {x, y, radius} to fit in the first view. An item's `onPick` is called when it is clicked.
 */
export function network({ name, bounds }) {
  const picture = svg("svg.network", { role: "img", "font-family": FONT, fill: INK });
  const legend = h("ul.row.small.network-legend", { "aria-label": "Colours" });
  const caption = h("small");
  let [scene, finder, frame] = [null, null, 0];
  let size = { width: 900, height: 600 };

  function projection({ k, x, y } = d3.zoomTransform(picture)) {
    const span = (axis) => [
      d3.min(bounds, (one) => one[axis] - (one.radius ?? 0)),
      d3.max(bounds, (one) => one[axis] + (one.radius ?? 0)),
    ];
    const [[left, right], [top, bottom]] = [span("x"), span("y")];
    const room = (length, used) => (length - 2 * MARGIN) / Math.max(used, 0.5);
    const fit = Math.min(room(size.width, right - left), room(size.height, bottom - top));
    const start = (length, middle, shift) => k * (length / 2 - fit * middle) + shift;
    const [x0, y0] = [start(size.width, (left + right) / 2, x), start(size.height, (top + bottom) / 2, y)];
    return { ...size, zoom: k, scale: k * fit, x0, y0 };
  }

  function draw() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => scene && fill(picture, paint(scene, projection())));
  }

  function itemAt(event) {
    const { scale, x0, y0, zoom } = projection();
    const [across, down] = d3.pointer(event, picture);
    const [x, y] = [(across - x0) / scale, (down - y0) / scale];
    const circle = scene.circles.find((one) => Math.hypot(one.x - x, one.y - y) < one.radius);
    const dot = (zoom > 2 || !scene.circles.length) && finder.find(x, y, REACH / scale);
    return dot || scene.ties[event.target.dataset.tie] || circle;
  }

  const zoom = d3
    .zoom()
    .extent(() => [
      [0, 0],
      [size.width, size.height],
    ])
    .scaleExtent([1, DEEPEST_ZOOM])
    .on("zoom", draw);
  const moving = () =>
    d3
      .select(picture)
      .transition()
      .duration(matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : 500);

  /** With no place, shows the whole. */
  function zoomTo(place) {
    if (!place) return moving().call(zoom.transform, d3.zoomIdentity);
    const { scale, x0, y0, width, height } = projection(d3.zoomIdentity);
    const k = Math.max(1, Math.min(DEEPEST_ZOOM, (0.45 * Math.min(width, height)) / (place.radius * scale)));
    const centred = d3.zoomIdentity.translate(width / 2, height / 2).scale(k);
    return moving().call(zoom.transform, centred.translate(-x0 - scale * place.x, -y0 - scale * place.y));
  }

  function show(next) {
    scene = { circles: [], ties: [], dots: [], links: [], legend: [], ...next };
    finder = d3.quadtree(
      scene.dots,
      (dot) => dot.x,
      (dot) => dot.y,
    );
    picture.setAttribute("aria-label", `${scene.title}. The tables below hold its figures.`);
    const swatch = ([text, colour]) => h("li", h("span", { style: `background: ${colour}` }), text);
    fill(legend, scene.legend.map(swatch)).hidden = !scene.legend.length;
    fill(caption, scene.caption);
    draw();
  }

  const canvas = h(".network-canvas", picture);
  d3.select(picture)
    .call(zoom)
    .on("dblclick.zoom", null)
    .on("click", (event) => itemAt(event)?.onPick?.())
    .on("pointermove", (event) => {
      const item = itemAt(event);
      canvas.title = item?.tip ?? "";
      canvas.style.cursor = item?.onPick ? "pointer" : "grab";
    });
  new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width) return;
    size = { width: contentRect.width, height: contentRect.height };
    const { width, height } = size;
    zoom.translateExtent([
      [-width / 2, -height / 2],
      [1.5 * width, 1.5 * height],
    ]);
    draw();
  }).observe(canvas);

  const button = (text, onclick) =>
    h("button.small", { type: "button", "data-repeats": true, onclick }, text);
  const tools = h(
    ".row.apart",
    h(
      ".row",
      button("Zoom in", () => moving().call(zoom.scaleBy, 2)),
      button("Zoom out", () => moving().call(zoom.scaleBy, 0.5)),
      button("Show all", () => zoomTo(null)),
    ),
    pictureButtons(name, () => ({ ...scene, ...size, parts: paint(scene, projection()) })),
  );
  return { element: h(".stack.tight", canvas, legend, caption, tools), show, zoomTo };
}
