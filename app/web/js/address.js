// The part of the URL after "#", which names a view and holds its choices: #/pair?a=r1&b=r2

const LONGEST_IN_ADDRESS = 1500;
const SET_ASIDE = /^in-tab-[0-9a-z]+$/;

/** Choices that say where one is in an answer, and so mean nothing to another question. */
export const PLACE = ["job", "offset"];

/** Lists repeat their name; what is empty or false is left out. */
export function withQuery(path, values = {}) {
  const entries = Object.entries(values).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  const query = new URLSearchParams(entries.filter(([, value]) => value || value === 0)).toString();
  return query ? `${path}?${query}` : path;
}

/** A short name for a text (32-bit FNV-1a). */
export function digest(text) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(36);
}

const textsSetAside = new Map();

/** Keeps a long or confidential text in this browser tab, and returns the token that stands for it. */
export function setAside(text) {
  const token = `in-tab-${digest(text)}`;
  textsSetAside.set(token, text);
  try {
    sessionStorage.setItem(token, text);
  } catch {
    // The tab's storage is full. The text lasts until a reload, which then says that it is missing.
  }
  return token;
}

export function linkTo(path, values = {}) {
  const short = (value) => (value?.length > LONGEST_IN_ADDRESS ? setAside(value) : value);
  const entries = Object.entries(values).map(([name, value]) => [name, [value].flat().map(short)]);
  return withQuery(`#${path}`, Object.fromEntries(entries));
}

function written() {
  const [, path, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  return { path: path || "/", query: new URLSearchParams(query) };
}

/** `missing` names the choices that were set aside in another tab or on another machine. */
export function current() {
  const { path, query } = written();
  const [choices, missing] = [new URLSearchParams(), []];
  for (const [name, value] of query) {
    const text = SET_ASIDE.test(value) ? (textsSetAside.get(value) ?? sessionStorage.getItem(value)) : value;
    if (text === null) missing.push(name);
    else choices.append(name, text);
  }
  return { path, choices, missing };
}

/** The address's choices as they are written, tokens included, to pass on to `linkTo` or `remember`. */
export function carried(without = PLACE) {
  const { query } = written();
  const names = [...query.keys()].filter((name) => !without.includes(name));
  return Object.fromEntries(names.map((name) => [name, query.getAll(name)]));
}

export function go(path, values) {
  location.hash = linkTo(path, values);
}

/** Change the address without drawing the view again. */
export function remember(values, { replace = false } = {}) {
  const address = linkTo(current().path, values);
  if (address === location.hash) return;
  if (replace) history.replaceState(history.state, "", address);
  else history.pushState(null, "", address);
  dispatchEvent(new Event("remembered"));
}

/** Menus lead back to the address that is marked for a view, so a form is found as it was left. */
export const markAsLeft = () => sessionStorage.setItem(`left-${current().path}`, location.hash);

export const asLeft = (path) => sessionStorage.getItem(`left-${path}`) ?? linkTo(path);
