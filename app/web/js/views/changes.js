// The changes to the data that are under way or have just ended, each with its progress and then its outcome.

import { carried, remember } from "../address.js";
import { ask, get, isOpen } from "../api.js";
import { h } from "../dom.js";
import { count, moment } from "../format.js";
import { follow } from "../parts/jobs.js";
import { notice } from "../parts/layout.js";
import { region } from "../parts/region.js";
import { forThePage } from "../words.js";
import { loadReport } from "./imports.js";

// This tab's changes whose outcome has not been shown yet. They outlive the view.
const unseen = new Set();

addEventListener("beforeunload", (event) => {
  if ([...unseen].some((change) => change.isSending)) event.preventDefault();
});

function outcomeOf(job) {
  if (!job.result) return notice(job.error.detail, "warning");
  if (["load", "fetch"].includes(job.kind)) return loadReport(job.result);
  const lapsed = job.result.corrections_lapsed;
  return [
    notice(`${job.title}: done.`, "good"),
    lapsed > 0 &&
      notice(`Corrections that no longer apply: ${count(lapsed)}. Corrections says why.`, "warning"),
  ];
}

/** Open changes, whoever began them, those that the address names, and the last one if it went wrong. */
async function worthShowing(ids) {
  const changes = (await get("jobs", { limit: 200 })).jobs.filter((job) => job.changes_data);
  const wentWrong = (job) => job === changes[0] && ["failed", "interrupted"].includes(job.status);
  return changes.filter((job) => isOpen(job) || ids.includes(job.id) || wentWrong(job)).reverse();
}

/** `start(call, waiting)` begins a change. `afterwards` is called as each ends, however it ends. */
export async function changeList(choices, afterwards) {
  const element = h(".region.stack");
  const shown = new Set();

  function show(change) {
    const outcome = region();
    element.prepend(outcome.element);
    outcome.show(async (interim) => {
      interim(h("p.waiting", { role: "status" }, change.waiting));
      let job = null;
      try {
        job = await change.started;
        if (element.isConnected) remember({ ...carried(), job: [...shown.add(job.id)] }, { replace: true });
        return outcomeOf(await follow(job, interim));
      } catch (error) {
        // Asking again would only fetch the same failure, so no "Try again" is offered.
        const which = job ? `${job.title}, begun ${moment(job.created_at)}. ` : "";
        return h(".notice.danger", { role: "alert" }, which, forThePage(error.message));
      } finally {
        if (element.isConnected) {
          unseen.delete(change);
          afterwards();
        }
      }
    });
  }

  function start(call, waiting) {
    const change = { waiting, isSending: true, id: null, started: ask(call) };
    change.started.then(
      ({ id }) => Object.assign(change, { id, isSending: false }),
      () => Object.assign(change, { isSending: false }),
    );
    unseen.add(change);
    scrollTo(0, 0);
    show(change);
  }

  for (const job of await worthShowing(choices.getAll("job"))) {
    const isOurs = [...unseen].some(({ id }) => id === job.id);
    if (!isOurs) show({ waiting: "Loading…", started: job });
  }
  unseen.forEach(show);
  return { element, start };
}
