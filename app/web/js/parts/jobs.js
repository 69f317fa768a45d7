// Follows long work until it ends, with its progress and a way to stop it.

import { ask, get, Problem } from "../api.js";
import { fill, h } from "../dom.js";
import { count, joined } from "../format.js";
import { refresh } from "../service.js";

const POLL_MS = 300;

export const isOpen = (job) => ["queued", "running"].includes(job.status);

/** Resolves to the job once it is done. `interim` shows the progress; leaving the view ends the polling. */
export async function follow(started, interim) {
  let job = started;
  const stage = h("small", { role: "status" });
  const amount = h("small");
  const progress = h("progress", { "aria-label": "Progress" });
  const cancel = h("button.small", { onclick: () => ask({ path: job.url, method: "DELETE" }) }, "Cancel");
  const panel = h(
    ".job.card.stack.tight",
    h(".row.apart", h("h2", job.title), cancel),
    progress,
    h(".row.apart", stage, amount),
  );
  interim(panel);
  while (isOpen(job)) {
    const { done, total } = job.progress;
    if (stage.textContent !== job.progress.stage) fill(stage, job.progress.stage);
    fill(amount, joined([done && count(done), total && done && count(total)], " of "));
    if (total) progress.value = done / total;
    else progress.removeAttribute("value");
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    if (!panel.isConnected) throw new Problem({ detail: "The job goes on without this view." });
    job = await get(job.url);
  }
  if (job.changes_data) await refresh();
  if (job.status !== "done")
    throw new Problem(job.error ?? { status: 409, detail: "The job was cancelled." });
  return job;
}

export const run = async (call, interim) => follow(await ask(call), interim);
