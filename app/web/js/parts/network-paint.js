// Turns a scene into SVG, in pixels. Only what is in view is drawn, and dots of one colour share one path.
//
// circles: {x, y, radius, colour, label, share}, of which `share` of the area is filled if it is given
// ties:    {ends: [circle, circle], weight from 0 to 1, colour, dashed}
// dots:    {x, y, weight from 0 to 1, colour, label, isMarked}, the first ones labelled first
// links:   [dot, dot]

import { svg } from "../dom.js";

export const INK = "#19222c";
export const FONT = "Inter, system-ui, 'Segoe UI', Roboto, Arial, sans-serif";
export const LETTER_WIDTH = 0.56; // of the font's size, on average
const PEOPLE_ZOOM = 2; // from here on, people come before their communities
const MOST_NAMES = 120;

export function wrapped(text, letters) {
  const lines = [];
  for (const word of text.split(" ")) {
    if (lines.length && `${lines.at(-1)} ${word}`.length <= letters) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines;
}

/** Returns a function that writes a label, unless it would cover an earlier one. */
function labeller() {
  const taken = [];
  return ({ x, y }, lines, size, weight) => {
    const half = {
      x: (Math.max(...lines.map((line) => line.length)) * size * LETTER_WIDTH) / 2,
      y: (lines.length * size * 1.15) / 2,
    };
    const covers = (other) =>
      Math.abs(other.x - x) < other.half.x + half.x && Math.abs(other.y - y) < other.half.y + half.y;
    if (taken.some(covers)) return null;
    taken.push({ x, y, half });
    const style = { "font-size": size, "font-weight": weight, "text-anchor": "middle" };
    const halo = {
      fill: "none",
      stroke: "#fff",
      "stroke-width": 3,
      "stroke-linejoin": "round",
      opacity: 0.9,
    };
    const text = (more) =>
      lines.map((line, row) => svg("text", { x, y: y - half.y + (row + 0.8) * size * 1.15, ...more }, line));
    return svg("g", style, text(halo), text({ class: "label" }));
  };
}

export function paint({ circles, ties, dots, links }, { scale, x0, y0, zoom, width, height }) {
  const at = ({ x, y }) => ({
    x: Math.round(10 * (x0 + scale * x)) / 10,
    y: Math.round(10 * (y0 + scale * y)) / 10,
  });
  const inView = ({ x, y }, room = 0) => x > -room && y > -room && x < width + room && y < height + room;
  const showsPeople = zoom >= PEOPLE_ZOOM || !circles.length;
  const seen = new Map(dots.map((dot) => [dot, at(dot)]).filter(([, place]) => inView(place)));
  const spacing = circles.length ? scale / Math.sqrt(Math.max(dots.length, 60)) : 9 * Math.sqrt(zoom);
  const radiusOf = (dot) =>
    Math.round(10 * Math.max(0.9, Math.min(16, spacing) * (0.22 + 0.6 * dot.weight))) / 10;

  const rings = circles.filter((circle) => inView(at(circle), circle.radius * scale));
  const ring = (circle, share, style) =>
    svg("circle", {
      cx: at(circle).x,
      cy: at(circle).y,
      r: circle.radius * scale * Math.sqrt(share),
      ...style,
    });

  const lines = ties.map(({ ends, weight, colour, dashed }, index) => {
    const [from, to] = ends.map(at);
    const bend = `${(from.x + to.x) / 2 + (to.y - from.y) / 7} ${(from.y + to.y) / 2 - (to.x - from.x) / 7}`;
    const line = { d: `M${from.x} ${from.y}Q${bend} ${to.x} ${to.y}`, fill: "none", stroke: colour };
    return [
      svg("path", {
        ...line,
        "stroke-width": 1 + 6 * weight,
        "stroke-dasharray": dashed && "7 5",
        opacity: 0.7,
      }),
      svg("path", { ...line, "stroke-width": 12, opacity: 0, "data-tie": index }),
    ];
  });

  const threads = (kept) => kept.map(([a, b]) => `M${at(a).x} ${at(a).y}L${at(b).x} ${at(b).y}`).join("");
  const near = showsPeople ? links.filter(([a, b]) => seen.has(a) && seen.has(b)) : [];
  const marked = links.filter(([a, b]) => a.isMarked || b.isMarked);

  const paths = new Map();
  for (const [dot, { x, y }] of seen) {
    const r = radiusOf(dot);
    const disc = `M${x} ${y}m-${r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 -${2 * r} 0`;
    paths.set(dot.colour, (paths.get(dot.colour) ?? "") + disc);
  }

  const write = labeller();
  const name = (dot) =>
    write({ ...at(dot), y: at(dot).y - radiusOf(dot) - 7 }, [dot.label], 11, dot.isMarked ? 700 : 400);
  const title = (circle) => {
    const inside = (text) =>
      write(at(circle), wrapped(text, 16), circle.radius * scale > 42 ? 12 : 10.5, 600);
    // Where the whole label has no room, its first term may, or else its number.
    if (!showsPeople)
      return inside(circle.label) ?? inside(circle.label.split(",")[0]) ?? inside(circle.label.split(".")[0]);
    return write({ ...at(circle), y: at(circle).y - circle.radius * scale - 12 }, [circle.label], 13, 700);
  };
  const chosen = [...seen.keys()].filter((dot) => dot.isMarked);
  const labels = [
    chosen.map(name),
    rings.map(title),
    showsPeople && [...seen.keys()].slice(0, MOST_NAMES).map(name),
  ];

  return [
    !showsPeople && lines,
    rings.map((circle) => [
      ring(circle, 1, { fill: "#fff", "fill-opacity": 0.9 }),
      ring(circle, 1, {
        fill: circle.colour,
        "fill-opacity": 0.08,
        stroke: circle.colour,
        class: "community",
      }),
      circle.share > 0 &&
        !showsPeople &&
        ring(circle, circle.share, { fill: circle.colour, "fill-opacity": 0.3 }),
    ]),
    svg("path", { d: threads(near), fill: "none", stroke: "#8b939b", "stroke-width": 0.7, opacity: 0.5 }),
    svg("path", { d: threads(marked), fill: "none", stroke: INK, "stroke-width": 1.2, opacity: 0.7 }),
    [...paths].map(([colour, d]) =>
      svg("path", { d, fill: colour, opacity: showsPeople ? 0.95 : 0.6, class: "people" }),
    ),
    chosen.map((dot) =>
      svg("circle", {
        cx: at(dot).x,
        cy: at(dot).y,
        r: radiusOf(dot) + 3,
        fill: "none",
        stroke: INK,
        "stroke-width": 2,
      }),
    ),
    labels,
  ];
}
