// A list of people: pasted, read from a file or added one by one, with how the service reads it.

import { ask } from "../api.js";
import { fill, h, stylesheet } from "../dom.js";
import { count, counted, joined } from "../format.js";
import { field, fileChooser } from "./forms.js";
import { notice, paged, table } from "./layout.js";
import { entryItem } from "./list-entry.js";
import { rewrite, withMeaning, withPerson, withRole } from "./list-text.js";
import { personPicker } from "./picker.js";

export { listLine } from "./list-text.js";

await stylesheet("lists");

const TYPING_PAUSE_MS = 600;
const ENTRIES_A_PAGE = 8;
const ROLES = {
  person: "People",
  surname: "Surname",
  given: "Given name",
  id: "ORCID or id",
  institution: "Institution",
  country: "Country",
  label: "Proposal or label",
  capacity: "Capacity",
  context: "Other details",
  blocked: "Conflicts (not used)",
  unused: "Not used",
  auto: "Cell by cell",
};

/** @param {Api["CheckedList"]} reading */
function summaryOf({ entries, notes }) {
  const open = entries.filter((one) => !one.matched).length;
  return joined([
    counted(entries.length, "person", "people"),
    open ? `${count(open)} not matched` : entries.length > 0 && "all matched",
    notes.length > 0 && "some cells left out",
  ]);
}

/** @param {Api["CheckedList"]} reading */
function detailsOf({ columns, entries, notes }, area) {
  function roleOf(column) {
    const options = Object.entries(ROLES).map(([value, title]) =>
      h("option", { value, selected: value === column.role }, title),
    );
    const select = h("select", { "aria-label": `${titleOf(column)} holds` }, options);
    select.addEventListener("change", (event) => {
      event.stopPropagation();
      rewrite(area, withRole(area.value, column, select.value));
    });
    return select;
  }
  const titleOf = ({ sheet, heading, number }) => joined([sheet, heading || `Column ${number}`], ": ");
  const onMeant = (entry, id) => rewrite(area, withMeaning(area.value, entry.key, id));
  const openFirst = entries.toSorted((one, other) => Number(!!one.matched) - Number(!!other.matched));
  return [
    columns.length > 1 &&
      table(
        "Columns",
        ["Column", "Holds"],
        columns.map((one) => [
          h("div", titleOf(one), h("small.line", one.example.slice(0, 60))),
          roleOf(one),
        ]),
      ),
    notes.map((note) => notice(note, "warning")),
    paged(openFirst, ENTRIES_A_PAGE, (page) =>
      h(
        "ul.list",
        page.map((entry) => entryItem(entry, onMeant)),
      ),
    ),
  ];
}

/** A fold that follows the text of `area`. Its content is drawn only while it is open. */
function readingOf(area, failure) {
  const [summary, content] = [h("summary"), h(".stack")];
  const element = h("details.list-reading", { hidden: true, ontoggle: draw }, summary, content);
  // Its pager's buttons stand inside a form, which they must not send.
  element.addEventListener("click", (event) => event.target.closest("button") && event.preventDefault());
  let [asked, latest, timer] = ["", null, 0];

  function draw() {
    const focused = document.activeElement;
    const [hadFocus, label] = [content.contains(focused), focused?.getAttribute("aria-label")];
    fill(content, element.open && latest && detailsOf(latest, area));
    const same = [...content.querySelectorAll("select")].find((one) => one.ariaLabel === label);
    if (hadFocus) (same ?? summary).focus({ preventScroll: true });
  }

  async function refresh() {
    const people = area.value.trim();
    if (people === asked) return;
    asked = people;
    const failed = (error) => (people === asked ? void fill(failure, error.message) : null);
    fill(failure);
    const reading =
      people && (await ask({ path: "lists/reading", body: { people: [people] } }).catch(failed));
    if (people !== asked) return;
    latest = reading;
    element.hidden = !reading;
    fill(summary, reading && `How it was read: ${summaryOf(reading)}`);
    draw();
  }

  area.addEventListener("change", refresh);
  area.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, TYPING_PAUSE_MS);
  });
  setTimeout(refresh); // by then the form has been filled from the address
  return { element, hasHeader: () => latest?.columns.some((one) => one.heading) };
}

/** Where it is `searchable`, people can be added one by one. A list `ofPairs` shows no reading. */
export function listField(label, name, attributes = {}) {
  const { searchable, ofPairs, ...own } = attributes;
  const area = h("textarea", {
    name,
    rows: 3,
    placeholder: "Names, ORCIDs or ids; or a table pasted from a spreadsheet",
    spellcheck: "false",
    "data-pasted": true,
    ...own,
  });
  // A form trims its values, which would move a first row that starts with an empty cell.
  const keepFirstCell = () =>
    /^\s*\t/.test(area.value) && (area.value = area.value.replace(/^[ \n]*\t/, '""\t'));
  area.addEventListener("input", keepFirstCell);
  area.addEventListener("change", keepFirstCell);
  const failure = h("small", { role: "alert" });
  const reading = ofPairs ? null : readingOf(area, failure);

  async function read([file]) {
    const body = new FormData();
    body.append("file", file);
    fill(failure);
    try {
      rewrite(area, (await ask({ path: "lists", body })).text);
    } catch (error) {
      fill(failure, error.message);
    }
  }

  const add = (person) => rewrite(area, withPerson(area.value, person, reading?.hasHeader()));
  const element = field(label, area, null, fileChooser("Open a file", {}, read));
  return fill(
    element,
    [...element.children],
    searchable && personPicker({ label: `Add to ${label.toLowerCase()}`, onPick: add }),
    failure,
    reading?.element,
  );
}
