// The form that fetches people's works, or single papers, from OpenAlex.

import { ask } from "../api.js";
import { fill, h } from "../dom.js";
import { field, fileChooser, splitAt, valuesOf, yearsField } from "../parts/forms.js";
import { folded } from "../parts/layout.js";

const HINT =
  "ORCIDs, OpenAlex author ids or DOIs, or a table that holds them in any column. Only the ids are sent to " +
  "OpenAlex. Names are not searched: the report lists the rows without an id.";

/** Calls `onFetch(call, waiting)` with the request that fetches and loads the works, and words for the wait. */
export function fetchForm(onFetch) {
  const area = h("textarea", {
    name: "listed",
    rows: 4,
    required: true,
    spellcheck: "false",
    placeholder: "0000-0002-1825-0097",
  });
  const failure = h("small", { role: "alert" });

  async function open([file]) {
    const body = new FormData();
    body.append("file", file);
    fill(failure);
    try {
      area.value = (await ask({ path: "lists", body })).text;
    } catch (error) {
      fill(failure, error.message);
    }
  }

  function submit(event) {
    event.preventDefault();
    const { listed, years } = valuesOf(form);
    fill(failure, !listed && "Give at least one ORCID, OpenAlex author id or DOI.");
    if (!listed) return;
    onFetch({ path: "fetch/openalex", body: { listed: splitAt("\n", listed), years } }, "Asking OpenAlex…");
  }

  const form = h(
    "form.stack",
    { onsubmit: submit },
    field("People or papers", area, HINT, fileChooser("Open a list", {}, open)),
    failure,
    yearsField("Years of publication", "years", { placeholder: "All years" }),
    h(".row", h("button.primary", "Fetch and load")),
  );
  return h(".card", folded("Fetch from OpenAlex", form));
}
