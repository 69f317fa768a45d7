// The names that analysts see for the service's codes.

import { get } from "./api.js";

/** The title of each method that can make suggestions. Filled before any view is drawn. */
export const METHODS = {};

export const LAYERS = { c: "co-authorship", r: "citation", k: "keyword", i: "institution", p: "place" };

const titles = new Map();

/** Also knows the back-test's baselines. */
export const methodTitle = (name) => titles.get(name) ?? name;

export async function fetchMethods() {
  if (titles.size) return;
  for (const { name, title, suggests } of (await get("methods")).methods) {
    titles.set(name, title);
    if (suggests) METHODS[name] = title;
  }
}
