// Starts long work once, and follows it until it ends, with its progress and a way to stop it.

import { ask, get, isOpen, pause, Problem } from "../api.js";
import { fill, h } from "../dom.js";
import { count, joined, percent } from "../format.js";
import { mayChangeData, refresh } from "../service.js";
import { region } from "./region.js";

const RETRY_MS = 1000;
const OUT_OF_REACH = "The service does not answer. Still trying; there is no need to start again.";

// A stage names its unit in brackets, if it has one: "Reading files (kB)".
const UNIT = / \((\w+)\)$/;

const stageOf = ({ stage }) => stage.replace(UNIT, "");

function amountOf({ stage, done, total }) {
  const unit = stage.match(UNIT)?.[1];
  if (unit && total) return `${count(done)} of ${count(total)} ${unit}`;
  return total && done ? percent(done / total) : "";
}

export const progressLine = ({ title, progress }) => joined([title, stageOf(progress), amountOf(progress)]);

function jobPanel(job) {
  const [stage, amount] = [h("small", { role: "status" }), h("small")];
  const progress = h("progress", { "aria-label": "Progress" });
  async function stop() {
    cancel.disabled = true;
    await ask({ path: job.url, method: "DELETE" }).catch(() => (cancel.disabled = false));
  }
  const cancel = h("button.small", { type: "button", onclick: stop }, "Cancel");
  const element = h(
    ".job.card.stack.tight",
    h(".row.apart", h("h2", job.title), cancel),
    progress,
    h(".row.apart", stage, amount),
  );
  function show(state) {
    const { done, total } = state;
    cancel.hidden = job.changes_data && !mayChangeData();
    if (stage.textContent !== stageOf(state)) fill(stage, stageOf(state));
    fill(amount, amountOf(state));
    if (total) progress.value = done / total;
    else progress.removeAttribute("value");
  }
  return { element, show };
}

/** Resolves to the job once it is done. `interim` shows the progress; leaving the view ends the polling. */
export async function follow(/** @type {Job} */ started, interim) {
  let job = started;
  const panel = jobPanel(job);
  interim(panel.element);
  panel.show(job.progress);
  // A job from a list comes without its result.
  for (let isFresh = false; isOpen(job) || !isFresh; ) {
    await pause(isOpen(job) ? undefined : 0);
    if (!panel.element.isConnected && isOpen(job))
      throw new Problem({ detail: "The job goes on without this view." });
    try {
      job = await get(job.url);
      isFresh = true;
      panel.show(job.progress);
    } catch (error) {
      if (!error.mayPass) throw error;
      panel.show({ stage: OUT_OF_REACH });
      await pause(RETRY_MS);
    }
  }
  // The outcome stands even if the new totals cannot be fetched yet.
  if (job.changes_data) await refresh({ ownChange: true }).catch(() => {});
  // A job that has ended stays as it is, so asking again is of no use, whatever stopped it.
  if (job.status !== "done")
    throw new Problem({ detail: "The job was cancelled.", ...job.error, status: 409 });
  return job;
}

const starting = new Map();

/** Starts a job and follows it. The same call, made again before that job ends, joins it. */
export async function run(call, interim) {
  const key = call.body instanceof FormData ? call.body : JSON.stringify(call);
  const started = starting.get(key) ?? ask(call);
  starting.set(key, started);
  try {
    return await follow(await started, interim);
  } finally {
    starting.delete(key);
  }
}

/**
 * A region for one job at a time: `start(call)` does nothing while another is open, and `resume(id)` follows one
 * that was started earlier. `render(job)` draws the finished job. `onJob(job)` hears of it once it has an id.
 */
export function jobRegion({ render, first = null, onJob = (_job) => {}, onBusy = (_busy) => {} }) {
  const outcome = region({ first });
  let busy = false;
  function show(begin) {
    if (busy) return;
    let id = null;
    outcome.show(async (interim) => {
      busy = true;
      onBusy(busy);
      try {
        // Once the job exists, "Try again" fetches it again and starts no other.
        let job = await (id ? get(`jobs/${id}`) : begin());
        id = job.id;
        onJob(job);
        job = await follow(job, interim);
        return await render(job);
      } finally {
        busy = false;
        onBusy(busy);
      }
    });
  }
  return {
    element: outcome.element,
    start: (call) => show(() => ask(call)),
    resume: (id) => show(() => get(`jobs/${encodeURIComponent(id)}`)),
  };
}
