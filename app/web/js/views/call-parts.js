// What is shown of someone who is matched with a text, and the field that takes such a text from files.

import { ask } from "../api.js";
import { fill, h } from "../dom.js";
import { counted, joined } from "../format.js";
import { field, fileChooser } from "../parts/forms.js";
import { badge, folded } from "../parts/layout.js";
import { rewrite } from "../parts/list-text.js";
import { paperLine } from "../parts/people.js";

export const FIT_HELP =
  "Fit runs from 0 to 1 and means the same for every text: from 0.6 a person's work is close, from 0.45 related, " +
  "and below that remote. It says nothing of merit.";

const STAGES = { early: "early career", mid: "mid-career", senior: "senior" };
const MATCHES = {
  close: ["Close fit", "good"],
  related: ["Related work"],
  remote: ["Remote fit", "warning"],
};

export const matchBadge = (match) => match && badge(MATCHES[match][0], MATCHES[match][1]);

/** @param {Api["Career"]} career */
export const careerOf = ({ papers, last_year, stage }) =>
  joined([counted(papers, "paper"), last_year && `last in ${last_year}`, STAGES[stage]]);

export const papersFold = (title, papers) =>
  papers.length > 0 &&
  folded(
    title,
    h(
      "ul.stack.tight",
      papers.map((paper) => h("li", paperLine(paper))),
    ),
  );

/** A text area that files can fill. `choosers` maps each button's text to its input's attributes. */
export function documentField(label, area, { path, part, choosers, hint = "" }) {
  const status = h("small", { role: "alert" });
  async function read(files) {
    const body = new FormData();
    for (const file of files)
      body.append(part, file, file.webkitRelativePath.replace(/^.*?\//, "") || file.name);
    fill(status, "Reading…");
    try {
      rewrite(area, (await ask({ path, body })).text);
      area.dispatchEvent(new Event("opened"));
      fill(status);
    } catch (error) {
      fill(status, error.message);
    }
  }
  const buttons = Object.entries(choosers).map(([text, attributes]) => fileChooser(text, attributes, read));
  const element = field(label, area, hint, h("span.row", buttons));
  element.append(status);
  return element;
}
