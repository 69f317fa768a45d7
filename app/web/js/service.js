// What the service holds and allows, kept current for every view.

import { changeKey, get, hasKey } from "./api.js";

const POLL_MS = 3000;

/** @type {EventTarget & {health: Api["Health"], stats: Api["Stats"]}} */
export const service = Object.assign(new EventTarget(), { health: null, stats: null });

export const mayChangeData = () => service.health.may_write;

/** `ownChange` says that the view on screen changed the data, and shows the outcome itself. */
export async function refresh({ ownChange = false } = {}) {
  let health = await get("/health");
  if (health.keys_required && !hasKey()) await changeKey();
  // Health answers to any key. Only a request for data finds out that ours was withdrawn.
  if (service.stats?.data_version !== health.data_version || service.health?.may_write !== health.may_write) {
    service.stats = await get("stats");
    health = await get("/health");
  }
  service.health = health;
  service.dispatchEvent(new CustomEvent("change", { detail: { ownChange } }));
}

export function keepRefreshing() {
  // A missed beat needs no message: the user's next request explains what is wrong.
  const beat = () => document.hidden || refresh().catch(() => {});
  setInterval(beat, POLL_MS);
  document.addEventListener("visibilitychange", beat);
}
