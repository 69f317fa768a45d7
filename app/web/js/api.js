// The only place that talks to the service.

import { withQuery } from "./address.js";
import { askForKey } from "./parts/dialogs.js";

const KEY = "collabcast-key";
const POLL_MS = 300;
let keyQuestion = null;

export class Problem extends Error {
  constructor({ detail, status = 0, candidates = [] }) {
    super(detail);
    this.status = status;
    this.candidates = candidates;
  }

  /** Whether the same request may succeed a little later. */
  get mayPass() {
    return !this.status || this.status >= 500 || this.status === 429;
  }
}

/** @returns {never} */
function unreachable() {
  throw new Problem({ detail: "The service does not answer. Check that it is running, then try again." });
}

export const hasKey = () => sessionStorage.getItem(KEY) !== null;

/** Calls that are refused together share one question. The key lasts as long as the tab. */
export function changeKey({ refused = false } = {}) {
  keyQuestion ??= askForKey(refused).then((key) => {
    sessionStorage.setItem(KEY, key);
    keyQuestion = null;
  });
  return keyQuestion;
}

export function forgetKey() {
  sessionStorage.removeItem(KEY);
  location.reload();
}

export const isOpen = (job) => ["queued", "running"].includes(job.status);

export const pause = (ms = POLL_MS) => new Promise((resolve) => setTimeout(resolve, ms));

/** Waits for work that an answer needs first, such as fitting the ranker, and tells the page how far it is. */
async function prepared(job) {
  while (isOpen(job)) {
    dispatchEvent(new CustomEvent("preparing", { detail: job }));
    await pause();
    job = await get(job.url);
  }
}

/** A call is {path, query, body, method}; one with a body is a POST. */
export async function send(call, { mayPrepare = true } = {}) {
  const { path, query, body, method = body ? "POST" : "GET" } = call;
  const headers = hasKey() ? { Authorization: `Bearer ${sessionStorage.getItem(KEY)}` } : {};
  if (mayPrepare) headers.Prefer = "respond-async";
  const isJson = body && !(body instanceof FormData);
  if (isJson) headers["Content-Type"] = "application/json";
  const url = withQuery(path.startsWith("/") ? path : `/api/v1/${path}`, query);
  const request = { method, headers, body: isJson ? JSON.stringify(body) : body };
  const response = await fetch(url, request).catch(unreachable);
  const job = response.status === 202 && (await response.clone().json());
  if (job.kind === "fit") {
    await prepared(job);
    return send(call, { mayPrepare: false });
  }
  if (response.ok) return response;
  if (response.status === 401) {
    await changeKey({ refused: hasKey() });
    return send(call);
  }
  // A proxy's error page is no problem document.
  const unexplained = {
    status: response.status,
    detail: `The service answered ${response.status}. Try again.`,
  };
  throw new Problem(await response.json().catch(() => unexplained));
}

/** @type {Ask} */
export const ask = async (call) => (await send(call)).json().catch(unreachable);

/** @type {Get} */
export const get = (path, query) => ask(/** @type {Call} */ ({ path, query }));

/** @type {<Below extends string = "">(id: string, below?: Below) => `authors/{id}${Below}`} */
export const authorPath = (id, below) =>
  /** @type {any} */ (`authors/${encodeURIComponent(id)}${below ?? ""}`);
