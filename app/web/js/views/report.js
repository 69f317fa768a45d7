// Lays out a finished study: its findings, figures and tables.

import { get, send } from "../api.js";
import { h } from "../dom.js";
import { count, decimal, joined, moment } from "../format.js";
import { methodTitle } from "../methods.js";
import { downloadButton } from "../parts/downloads.js";
import { card, notice, provenance, table } from "../parts/layout.js";
import { lazilyFolded } from "../parts/region.js";
import { service } from "../service.js";
import { forThePage } from "../words.js";

// A code that stands before its name in words is for programs.
const CODE_COLUMNS = ["method", "layer", "triad"];
const NAME_COLUMNS = ["name", "layers"];

const fileOf = (job, name) => ({ path: `${job.url}/files/${encodeURIComponent(name)}` });

async function figure(job, { name, title, caption }, meaning) {
  const src = URL.createObjectURL(await (await send(fileOf(job, `${name}.svg`))).blob());
  return h(
    "figure.card.stack.tight",
    h("img.figure", { src, alt: title, onload: () => URL.revokeObjectURL(src) }),
    h(
      "figcaption.entry",
      h("p.grows.small", joined([meaning, caption], " ")),
      h(
        ".row",
        ["svg", "png"].map((type) => downloadButton(type.toUpperCase(), fileOf(job, `${name}.${type}`))),
      ),
    ),
  );
}

function cell(value, column, isWhole) {
  if (column === "method") return methodTitle(value);
  if (typeof value !== "number") return value;
  if (isWhole) return count(value);
  return value && Math.abs(value) < 0.01 ? decimal(value) : value.toFixed(Math.abs(value) < 10 ? 3 : 1);
}

function tableCard(job, { name, title, caption, columns, rows, row_count, file_only_columns }) {
  const isCode = (index) =>
    CODE_COLUMNS.includes(columns[index]) && NAME_COLUMNS.includes(columns[index + 1]);
  const shown = [...columns.keys()].filter(
    (index) => !file_only_columns.includes(columns[index]) && !isCode(index),
  );
  const numbers = columns.filter((_, index) => rows.some((row) => typeof row[index] === "number"));
  const whole = columns.map((_, index) => rows.every((row) => Number.isInteger(row[index] ?? 0)));
  const cut = rows.length < row_count && `The first ${count(rows.length)} of ${count(row_count)} rows.`;
  return card(
    { title, lead: joined([caption, cut], " "), actions: downloadButton("CSV", fileOf(job, `${name}.csv`)) },
    table(
      title,
      shown.map((index) => columns[index]),
      rows.map((row) => shown.map((index) => cell(row[index], columns[index], whole[index]))),
      numbers,
    ),
  );
}

const glossary = ({ title, rows }) =>
  card(
    { title },
    h(
      "dl.terms",
      rows.map(([term, meaning]) => h("div", h("dt", term), h("dd", meaning))),
    ),
  );

/**
 * `featured` lists [pattern of a figure's name, words to put before its caption]. Other figures are folded,
 * and so is every table but the first and those named in `openTables`.
 */
export async function report(job, { featured, headline = null, openTables = [] }) {
  if (!job.result) return notice(job.error.detail, "warning");
  const { sentences, tables, figures } = await get(fileOf(job, "contents.json").path);
  const chosen = featured.flatMap(([pattern, meaning]) =>
    figures.filter(({ name }) => pattern.test(name)).map((one) => [one, meaning]),
  );
  const others = figures.filter((one) => !chosen.some(([shown]) => shown === one)).map((one) => [one]);
  const gallery = async (items) =>
    h(".columns", await Promise.all(items.map((item) => figure(job, ...item))));
  const terms = tables.find(({ name }) => name === "terms");
  const mainTables = tables.filter(({ name }, index) => index === 0 || openTables.includes(name));
  const otherTables = tables.filter((one) => one !== terms && !mainTables.includes(one));
  const files = h(
    ".row",
    downloadButton("Report", fileOf(job, "report.html")),
    downloadButton("Excel", fileOf(job, "tables.xlsx")),
  );
  return [
    job.result.provenance.data_version !== service.stats.data_version &&
      notice("The data has changed since this ran. Run it again for current figures.", "warning"),
    headline?.(job.result),
    card(
      { title: "Findings", lead: `Run on ${moment(job.finished_at)}.`, actions: files },
      h(
        "ul.findings.stack.tight",
        sentences.map((sentence) => h("li", forThePage(sentence))),
      ),
    ),
    await gallery(chosen),
    mainTables.map((one) => tableCard(job, one)),
    terms && glossary(terms),
    others.length > 0 && lazilyFolded(`More figures (${others.length})`, () => gallery(others)),
    otherTables.length > 0 &&
      lazilyFolded(`More tables (${otherTables.length})`, () =>
        otherTables.map((one) => tableCard(job, one)),
      ),
    provenance(job.result),
  ];
}
