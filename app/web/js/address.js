// The part of the URL after "#", which names a view and holds its choices: #/pair?a=r1&b=r2

/** Lists repeat their name; what is empty or false is left out. */
export function withQuery(path, values = {}) {
  const entries = Object.entries(values).flatMap(([name, value]) => [value].flat().map((one) => [name, one]));
  const query = new URLSearchParams(entries.filter(([, value]) => value || value === 0)).toString();
  return query ? `${path}?${query}` : path;
}

export const linkTo = (path, values) => withQuery(`#${path}`, values);

export function current() {
  const [, path, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  return { path: path || "/", choices: new URLSearchParams(query) };
}

export function go(path, values) {
  location.hash = linkTo(path, values);
}

/** Change the address without drawing the view again. `pasted` survives a reload but stays out of the URL. */
export function remember(values, { pasted = history.state, replace = false } = {}) {
  const address = linkTo(current().path, values);
  history[replace || address === location.hash ? "replaceState" : "pushState"](pasted, "", address);
}
