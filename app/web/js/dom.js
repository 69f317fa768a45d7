// Builds elements. Strings always become text nodes, so no name or title can turn into markup.

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag || "div");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, rest);
}

/** h("a.name", {href}, "text", [more]). Attributes are optional; false, null and "" children are left out. */
export const h = (selector, ...rest) => build((tag) => document.createElement(tag), selector, rest);

export const svg = (selector, ...rest) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, rest);

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
  return element;
}

let lastId = 0;
export const newId = () => `id-${++lastId}`;

/** Adds css/NAME.css to the page. A view's module awaits it once, at its top. */
export const stylesheet = (name) =>
  new Promise((resolve) => {
    const href = `/static/css/${name}.css`;
    document.head.append(h("link", { rel: "stylesheet", href, onload: resolve, onerror: resolve }));
  });
