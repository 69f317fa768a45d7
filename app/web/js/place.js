// Where the reader is in a view: the scroll, the open folds and the pages of lists. Back and reload return there.

const SCROLL_PAUSE_MS = 150;

export const keptPlace = (name) => history.state?.[name];

export const keepPlace = (name, value) => history.replaceState({ ...history.state, [name]: value }, "");

const isBusy = () => document.querySelector("main [aria-busy=true]") !== null;

const folds = () => [...document.querySelector("main").querySelectorAll("details")];

/** Resolves once no part of the view waits for the service. */
export async function settled() {
  do await new Promise((resolve) => setTimeout(resolve, 30));
  while (isBusy());
}

let returning = null;

export async function returnToPlace() {
  const [address, place] = [location.hash, keptPlace("reader")];
  const turn = (returning = Symbol());
  const isStillWanted = () => turn === returning && address === location.hash;
  if (place) {
    await settled();
    if (isStillWanted())
      for (const [index, fold] of folds().entries()) fold.open ||= place.open.includes(index);
    await settled(); // a fold may fetch its content
    if (isStillWanted()) scrollTo(0, place.scroll);
  }
  if (turn === returning) returning = null;
}

export function watchPlace() {
  let timer;
  function note() {
    clearTimeout(timer);
    const open = folds().flatMap((fold, index) => (fold.open ? [index] : []));
    if (!returning) keepPlace("reader", { scroll: scrollY, open });
  }
  function noteSoon() {
    clearTimeout(timer);
    timer = setTimeout(note, SCROLL_PAUSE_MS);
  }
  history.scrollRestoration = "manual"; // the browser would try before the answers have arrived
  addEventListener("scroll", noteSoon);
  addEventListener("toggle", noteSoon, true);
  addEventListener("click", note, true);
  addEventListener("popstate", () => clearTimeout(timer));
}
