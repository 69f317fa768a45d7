// The place to drop files, and the report of their load.

import { linkTo } from "../address.js";
import { h } from "../dom.js";
import { count, counted } from "../format.js";
import { checkField, field, fileChooser, splitAt, valuesOf } from "../parts/forms.js";
import { card, folded, notice, table } from "../parts/layout.js";

const FORMATS =
  "Web of Science, Scopus, OpenAlex, PubMed, Lattes CVs, APS, AMiner, BibTeX, RIS, or a spreadsheet with one " +
  "paper a row. Mix them freely, zipped or not: papers that occur twice are pooled.";

async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const files = [];
  // A folder's entries come a batch at a time.
  for (
    let batch;
    (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length;
  ) {
    for (const inner of batch) if (!inner.name.startsWith(".")) files.push(...(await filesIn(inner)));
  }
  return files;
}

async function droppedFiles({ items }) {
  const dropped = [...items].filter((item) => item.kind === "file");
  const found = dropped.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesIn(entry) : item.getAsFile();
  });
  return (await Promise.all(found)).flat();
}

/** Calls `onUpload(call, fileCount)` with the request that loads what the user gave. */
export function dropZone(onUpload) {
  function upload(files) {
    const body = new FormData();
    for (const file of files) body.append("files", file);
    const { column, ...options } = valuesOf(zone);
    onUpload({ path: "imports", query: { ...options, column: splitAt("\n", column) }, body }, files.length);
  }
  const hover = (over) => (event) => {
    event.preventDefault();
    zone.classList.toggle("over", over);
  };
  const zone = h(
    "form.drop",
    { ondragover: hover(true), ondragleave: hover(false), ondrop: hover(false) },
    h("h2", "Drop files or folders here"),
    h("p.muted.small.prose", FORMATS),
    fileChooser("Choose files", { multiple: true }, upload),
    folded(
      "Options",
      field(
        "Spreadsheet columns",
        h("textarea", { name: "column", rows: 2, placeholder: "authors=Written by" }),
        "Only for unusual headings: one field=heading a line.",
      ),
      checkField("Keep only papers that APS and AMiner both have", "aps_and_aminer_only", "Matched by DOI."),
    ),
  );
  zone.querySelector("button").className = "primary";
  zone.addEventListener("drop", async (event) => upload(await droppedFiles(event.dataTransfer)));
  return zone;
}

export function loadReport(report) {
  const troubled = report.records_rejected + report.files_rejected > 0;
  const counts = `${count(report.records_new)} new, ${count(report.records_rejected)} rejected`;
  const unread =
    report.files_rejected > 0 && ` ${counted(report.files_rejected, "file")} could not be read whole.`;
  return card(
    {
      title: "Load report",
      actions:
        report.papers > 0 && h("a.button.primary", { href: linkTo("/researchers") }, "Find a researcher"),
    },
    notice(
      [`Read ${counted(report.records_read, "record")}: ${counts}.`, unread],
      troubled ? "warning" : "good",
    ),
    troubled &&
      table(
        "Not loaded",
        ["Not loaded", "Why"],
        report.rejections.map(({ where, reason }) => [where, reason]),
      ),
  );
}
