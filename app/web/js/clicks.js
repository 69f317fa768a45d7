// One click, one action, on the thing that was under the pointer.

const LONGEST_PRESS_MS = 1000;
let press = Promise.resolve();

/** A view waits for this before it replaces its content: a button swapped mid-click would never be clicked. */
export const pointerReleased = () => press;

export function guardClicks() {
  // The second half of a double click lands on the same button, or on whatever the first put in its place.
  function dropRepeat(event) {
    if (event.detail < 2 || !event.target.closest("button:not([data-repeats]), a")) return;
    event.preventDefault();
    event.stopPropagation();
  }
  function hold() {
    press = new Promise((resolve) => {
      addEventListener("pointerup", () => setTimeout(resolve), { once: true, capture: true });
      setTimeout(resolve, LONGEST_PRESS_MS);
    });
  }
  addEventListener("click", dropRepeat, true);
  addEventListener("pointerdown", hold, true);
}
