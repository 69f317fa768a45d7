// The place to drop files.

import { fill, h } from "../dom.js";
import { counted, fileSize } from "../format.js";
import { checkField, field, fileChooser, splitAt, textField, valuesOf } from "../parts/forms.js";
import { folded } from "../parts/layout.js";

const FORMATS =
  "Web of Science, Scopus, OpenAlex, PubMed, ORCID, Lattes CVs, APS, AMiner, BibTeX, RIS, or a spreadsheet with one " +
  "paper a row. Mix them freely, zipped or not: papers that occur twice are pooled.";

/** Each file with its path in what was dropped, which tells two "savedrecs.txt" apart. */
async function filesIn(entry) {
  if (entry.isFile) return [[await new Promise(entry.file.bind(entry)), entry.fullPath.slice(1)]];
  const reader = entry.createReader();
  const files = [];
  // A folder's entries come a batch at a time.
  for (let batch; (batch = await new Promise(reader.readEntries.bind(reader))).length; ) {
    for (const inner of batch) if (!inner.name.startsWith(".")) files.push(...(await filesIn(inner)));
  }
  return files;
}

const withPath = (file) => [file, file.webkitRelativePath || file.name];

async function droppedFiles({ items }) {
  const dropped = [...items].filter((item) => item.kind === "file");
  const found = dropped.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesIn(entry) : [withPath(item.getAsFile())];
  });
  return (await Promise.all(found)).flat();
}

/** Calls `onUpload(call, waiting)` with the request that loads what the user gave, and words for the wait. */
export function dropZone(onUpload) {
  const failure = h("small", { role: "alert" });
  function upload(files) {
    fill(failure, !files.length && "That folder holds no files.");
    if (!files.length) return;
    const body = new FormData();
    for (const [file, path] of files) body.append("files", file, path);
    const { column, ...options } = valuesOf(zone);
    const bytes = files.reduce((sum, [file]) => sum + file.size, 0);
    onUpload(
      { path: "imports", query: { ...options, column: splitAt("\n", column) }, body },
      `Sending ${counted(files.length, "file")} (${fileSize(bytes)})…`,
    );
  }
  const unreadable = () => fill(failure, "The browser could not read all of that. Try Choose files.");
  const onfiles = ({ detail }) => droppedFiles(detail).then(upload, unreadable);
  const chosen = (files) => upload(files.map(withPath));
  const zone = h(
    "form.drop",
    { onfiles },
    h("h2", "Drop files or folders here"),
    h("p.muted.small.prose", FORMATS),
    h(
      ".row",
      fileChooser("Choose files", { multiple: true }, chosen),
      fileChooser("Choose a folder", { webkitdirectory: true }, chosen),
    ),
    failure,
    folded(
      "Options",
      field(
        "Spreadsheet columns",
        h("textarea", { name: "column", rows: 2, placeholder: "authors=Written by" }),
        "Only for unusual headings: one field=heading a line.",
      ),
      textField("Text encoding", "encoding", {
        placeholder: "windows-1250",
        hint: "Only if a load asks for it.",
      }),
      checkField("Keep only papers that APS and AMiner both have", "aps_and_aminer_only", "Matched by DOI."),
    ),
  );
  zone.querySelector("button").className = "primary";
  zone.querySelectorAll("button")[1].className = "";
  return zone;
}
