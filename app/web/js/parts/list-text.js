// Edits a list's text. Lines that start with "#" tell the service how to read the rest.

export const listLine = ({ name, id }) => `${name}\t${id}`;

export function rewrite(area, text) {
  area.value = text;
  area.dispatchEvent(new Event("change", { bubbles: true }));
}

const ADDED = "#sheet Added";

/** Under a header, the line would be read by that header's columns, so it goes on a sheet of its own. */
export function withPerson(text, person, hasHeader) {
  const needsSheet = hasHeader && text.match(/^#sheet .*/gm)?.at(-1) !== ADDED;
  return [text.trimEnd(), needsSheet && ADDED, listLine(person)].filter(Boolean).join("\n");
}

/** An empty `id` says that the entry is no one in the loaded data. */
export function withMeaning(text, key, id) {
  const start = `#means ${key} =>`;
  const lines = text
    .trimEnd()
    .split("\n")
    .filter((line) => !line.startsWith(start));
  return [...lines, `${start} ${id}`.trimEnd()].join("\n");
}

export function withRole(text, { sheet, number }, role) {
  const lines = text.split("\n");
  const at = sheet ? lines.findIndex((line) => line.trim() === `#sheet ${sheet}`) + 1 : 0;
  const earlier = lines[at]?.match(/^#columns (.*)/)?.[1].split(",");
  const kept = (earlier ?? []).filter((choice) => !choice.trim().startsWith(`${number}=`));
  lines.splice(at, earlier ? 1 : 0, `#columns ${[...kept, `${number}=${role}`].join(",")}`);
  return lines.join("\n");
}
