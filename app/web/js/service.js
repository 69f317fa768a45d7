// What the service holds and allows, kept current for every view.

import { changeKey, get, hasKey } from "./api.js";

const POLL_MS = 5000;

export const service = Object.assign(new EventTarget(), { health: null, stats: null });

export const mayChangeData = () => service.health.may_write;

export async function refresh() {
  let health = await get("/health");
  if (health.keys_required && !hasKey()) await changeKey();
  if (service.stats?.data_version !== health.data_version) {
    service.stats = await get("stats");
    health = await get("/health"); // what the key allows, now that it has been accepted
  }
  service.health = health;
  service.dispatchEvent(new Event("change"));
}

export function keepRefreshing() {
  // A missed beat needs no message: the user's next request explains what is wrong.
  setInterval(() => document.hidden || refresh().catch(() => {}), POLL_MS);
}
