// Files dropped anywhere on the page. Left to the browser, a drop would open the file in place of the view.

const hasFiles = (event) => event.dataTransfer?.types.includes("Files");

/** The view's `.drop` zone gets a "files" event with the drop's DataTransfer. Without one, `onRefused` is called. */
export function takeDrops(onRefused) {
  const zone = () => document.querySelector("main .drop");
  function hover(event) {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone()?.classList.toggle("over", event.type === "dragover");
  }
  addEventListener("dragover", hover);
  addEventListener("dragleave", hover);
  addEventListener("drop", (event) => {
    if (!hasFiles(event) || event.defaultPrevented) return; // a field of the view took it
    hover(event);
    if (zone()) zone().dispatchEvent(new CustomEvent("files", { detail: event.dataTransfer }));
    else onRefused();
  });
}
