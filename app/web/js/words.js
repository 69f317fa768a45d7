// The service words its advice for the command line and the API too. This rewords it for the form on screen.

const SENTENCE_END = /(?<=[.?]) (?=[A-Z`“-])/;
const OPTION = /(?<=^|[ (`])--([a-z][a-z-]+)/g;
const FIELD = /^“([a-z_]+)”(?=[:,]| is | must )/;
const FOR_THE_SHELL = /`collabcast |: collabcast [a-z]|(^|[ (`])--[a-z]/;

// Not `control.labels`, which is empty until the form is on the page.
export const labelOf = (control) =>
  control?.closest(".check, .field")?.querySelector(":scope.check > span, label")?.firstChild?.textContent;

/** The label of the view's field of this name, in quotes. */
export function quotedLabel(name) {
  const label = labelOf(document.querySelector(`main [name="${CSS.escape(name.replaceAll("-", "_"))}"]`));
  return label && `“${label}”`;
}

/** Fields and options go by their labels. Advice that needs a shell is left out; the cause, which leads, never is. */
export function forThePage(text) {
  const labelled = (written, name) => quotedLabel(name) ?? written;
  return text
    .split(SENTENCE_END)
    .map((sentence) => sentence.replace(FIELD, labelled).replace(OPTION, labelled))
    .filter((sentence, index) => index === 0 || !FOR_THE_SHELL.test(sentence))
    .join(" ");
}
