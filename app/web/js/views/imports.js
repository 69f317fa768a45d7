// The imports that the data is made of, and what each read and left out.

import { linkTo } from "../address.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { count, counted, joined, moment } from "../format.js";
import { confirmed } from "../parts/dialogs.js";
import { badge, card, folded, notice, shortened, table } from "../parts/layout.js";
import { lazilyFolded, region } from "../parts/region.js";
import { mayChangeData } from "../service.js";
import { forThePage } from "../words.js";

const SHOWN = 5;

/** @param {Api["ImportReport"]} report */
function reportParts(report) {
  const { records_read, records_new, records_rejected, files_rejected, rejections, warnings, formats } =
    report;
  const repeated = records_read - records_new - records_rejected;
  const counts = joined(
    [
      `${count(records_new)} new`,
      repeated > 0 && `${count(repeated)} already held or given twice`,
      `${count(records_rejected)} rejected`,
    ],
    ", ",
  );
  const unread = files_rejected > 0 && ` ${counted(files_rejected, "file")} could not be read whole.`;
  const tone = records_rejected + files_rejected > 0 ? "warning" : "good";
  const unlisted = records_rejected + files_rejected - rejections.length;
  return [
    notice([`Read ${counted(records_read, "record")}: ${counts}.`, unread], tone),
    rejections.length > 0 &&
      table(
        "Not loaded",
        ["Not loaded", "Why"],
        rejections.map(({ where, reason }) => [where, forThePage(reason)]),
      ),
    unlisted > 0 && h("small", `These are the first ${count(rejections.length)}.`),
    warnings.length > 0 && [
      h("h3", "Warnings"),
      shortened(
        "ul.findings.small",
        warnings.map((text) => h("li", forThePage(text))),
        SHOWN,
      ),
    ],
    formats.length > 0 &&
      table(
        "Formats",
        ["Read as", "Files", "Records", "Fields not used"],
        formats.map(({ format, files, records, unused }) => [
          format,
          count(files),
          count(records),
          unused.length > SHOWN
            ? folded(counted(unused.length, "field"), unused.join(", "))
            : unused.join(", "),
        ]),
        ["Files", "Records"],
      ),
  ];
}

/** @param {Api["LoadReport"]} report */
export const loadReport = (report) =>
  card(
    {
      title: "Load report",
      actions: report.papers > 0 && h("a.button.primary", { href: linkTo("/") }, "See the map"),
    },
    reportParts(report),
  );

/** @param {Api["Removal"]} removal */
function consequenceOf({ papers, authors }) {
  if (!papers && !authors) return "No paper or person will go, since other imports hold them too.";
  const gone = `${counted(papers, "paper")} and ${counted(authors, "person", "people")}`;
  return `${gone} will go. Only loading the files again brings them back.`;
}

/** @param {Api["ImportSummary"]} item */
function importRow({ id, name, records, loaded_at, sources, report }, change, hasOthers) {
  const asking = region({ slow: "Counting the papers and people that would go…" });
  async function remove({ currentTarget: button }) {
    let removal = null;
    button.disabled = true;
    await asking.show(async () => {
      removal = await get(`imports/${encodeURIComponent(id)}/removal`);
      return null;
    });
    button.disabled = false;
    if (
      removal &&
      button.isConnected &&
      (await confirmed(`Remove ${name}?`, consequenceOf(removal), "Remove"))
    )
      change({ path: `imports/${encodeURIComponent(id)}`, method: "DELETE" }, "Removing…");
  }
  const files = () => [
    h("h3", "Loaded from"),
    shortened(
      "ul.small",
      sources.map((path) => h("li", path)),
      SHOWN,
    ),
  ];
  async function prefer() {
    const consequence =
      "Where another import holds a different version of one of its records, this import's is used alone. " +
      "You can undo this under Corrections.";
    if (await confirmed(`Prefer ${name}?`, consequence, "Prefer"))
      change({ path: "corrections", body: { prefer: [{ import_id: id }] } }, "Starting…");
  }
  const unread =
    report?.files_rejected > 0 &&
    badge(`${counted(report.files_rejected, "file")} not read whole`, "warning");
  return h(
    "li.stack.tight",
    h(
      ".entry",
      h(
        ".grows.paper",
        h(".row", h("strong", name), unread),
        h("small", joined([counted(records, "record"), moment(loaded_at)])),
      ),
      mayChangeData() && hasOthers && h("button.small", { onclick: prefer }, "Prefer its versions"),
      mayChangeData() && h("button.small", { onclick: remove }, "Remove"),
    ),
    asking.element,
    lazilyFolded(report ? "Load report" : "Files", () => [report && reportParts(report), files()]),
  );
}

/** `change(call, waiting)` starts a change to the data. */
export const importList = (imports, change) =>
  card(
    { title: "Imports" },
    h(
      "ul.list",
      imports.toReversed().map((item) => importRow(item, change, imports.length > 1)),
    ),
  );
