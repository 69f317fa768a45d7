// Saves a network's picture as it is on screen, with its title, colours and caption.

import { h, svg } from "../dom.js";
import { saveAs } from "./downloads.js";
import { FONT, INK, LETTER_WIDTH, wrapped } from "./network-paint.js";

const [PAD, TITLE_HEIGHT, TEXT_SIZE, LINE_HEIGHT] = [20, 48, 12, 19];
const PNG_SCALE = 2;

function labelled({ title, caption, legend, width, height, parts }) {
  let [x, y] = [PAD, TITLE_HEIGHT + height + LINE_HEIGHT];
  const keys = legend.map(([text, colour]) => {
    const length = 32 + text.length * TEXT_SIZE * LETTER_WIDTH;
    if (x > PAD && x + length > width) [x, y] = [PAD, y + LINE_HEIGHT];
    const key = [
      svg("circle", { cx: x + 5, cy: y - 4, r: 5, fill: colour }),
      svg("text", { x: x + 15, y }, text),
    ];
    x += length;
    return key;
  });
  const lines = wrapped(caption, (width - 2 * PAD) / (TEXT_SIZE * LETTER_WIDTH));
  const notes = lines.map((line) => svg("text", { x: PAD, y: (y += LINE_HEIGHT), fill: "#57626e" }, line));
  const whole = { width, height: y + PAD };
  return svg(
    "svg",
    {
      ...whole,
      viewBox: `0 0 ${width} ${whole.height}`,
      "font-family": FONT,
      "font-size": TEXT_SIZE,
      fill: INK,
    },
    svg("title", title),
    svg("rect", { ...whole, fill: "#fff" }),
    svg("text", { x: PAD, y: 32, "font-size": 18, "font-weight": 700 }, title),
    svg("svg", { y: TITLE_HEIGHT, width, height }, parts),
    keys,
    notes,
  );
}

const asSvg = (scene) =>
  new Blob([new XMLSerializer().serializeToString(labelled(scene))], { type: "image/svg+xml" });

async function asPng(scene) {
  const image = new Image();
  image.src = URL.createObjectURL(asSvg(scene));
  await image.decode();
  URL.revokeObjectURL(image.src);
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

export function pictureButtons(name, sceneNow) {
  const button = (type, make) =>
    h(
      "button.small",
      { type: "button", onclick: async () => saveAs(await make(sceneNow()), `${name}.${type}`) },
      type.toUpperCase(),
    );
  return h(".row", h("small", "Save the picture"), button("svg", asSvg), button("png", asPng));
}
