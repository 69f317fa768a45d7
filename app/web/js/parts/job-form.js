// A form that starts a job, above that job's progress or result.

import { carried, markAsLeft, remember, withQuery } from "../address.js";
import { get, isOpen } from "../api.js";
import { h } from "../dom.js";
import { inquiry, restore, valuesOf } from "./forms.js";
import { jobRegion } from "./jobs.js";
import { notice } from "./layout.js";

const JOBS_SEARCHED = 200;

const asChoices = (values) => new URLSearchParams(withQuery("", values));

/**
 * Returns [form, results]. `call(values)` is the request that starts the job, and `render(job)` draws its result.
 * The address names the job, so a reload or a colleague sees the same one.
 * Given a `kind`, an empty address reopens the latest job of that kind, with `valuesFrom(job.request)` in the form.
 */
export async function jobForm(options) {
  const { choices, fields, action, call, render, first, kind, valuesFrom = (same) => same } = options;
  const edited = notice("The form has changed. What is shown below answers it as it was.", "warning");
  let answered = null;
  const compare = () => (edited.hidden = answered === null || answered === JSON.stringify(valuesOf(form)));
  function onAsk(values) {
    answered = null;
    compare();
    results.start(call(values));
  }
  const form = inquiry({ choices, fields, action, onAsk, startsJob: true });
  const results = jobRegion({
    first,
    render,
    onBusy: (busy) => (form.querySelector("button.primary").disabled = busy),
    onJob({ id }) {
      answered = JSON.stringify(valuesOf(form));
      if (!form.isConnected) return;
      remember({ ...carried(), job: id }, { replace: true });
      markAsLeft();
    },
  });
  const id = choices.get("job");
  if (kind && choices.size === (id ? 1 : 0)) {
    const { jobs } = await get("jobs", { limit: JOBS_SEARCHED });
    const isWanted = (job) =>
      id ? job.id === id : job.kind === kind && (isOpen(job) || job.status === "done");
    const found = jobs.find(isWanted);
    if (found?.request) restore(form, asChoices(valuesFrom(found.request)));
    if (found?.request && !id) results.resume(found.id);
  }
  if (id) results.resume(id);
  form.addEventListener("input", compare);
  form.addEventListener("change", compare);
  compare();
  return [form, h(".stack", edited, results.element)];
}
