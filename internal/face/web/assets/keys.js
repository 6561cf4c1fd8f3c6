// The keyboard's shortcuts. They press the page's own buttons, so they do nothing that a tap cannot.

/** The line that a key sends, if a button for it is up. */
const LINES = new Map([
  ["ArrowUp", "U"],
  ["ArrowDown", "D"],
  ["ArrowRight", "R"],
  ["Enter", "R"],
  [" ", "R"],
]);

export function handleKeys() {
  document.addEventListener("keydown", (event) => {
    const target = event.target instanceof Element ? event.target : document.body;
    if (event.ctrlKey || event.altKey || event.metaKey || target.closest("dialog, input")) {
      return;
    }
    const activates = event.key === "Enter" || event.key === " ";
    if (activates && target.closest("a, button, summary")) {
      return;
    }
    const length = document.querySelector("input#length");
    if (length instanceof HTMLInputElement) {
      typeLength(event, length);
      return;
    }
    const button = document.querySelector(`#dock button[data-send="${LINES.get(event.key) ?? letterOf(event)}"]`);
    if (button instanceof HTMLElement) {
      event.preventDefault();
      // A key that is held down is one move.
      if (!event.repeat) {
        button.click();
      }
    } else if (LINES.has(event.key) && document.body.dataset.layout === "playing") {
      event.preventDefault(); // An arrow too many must not scroll the bridge away.
    }
  });
}

/**
 * Lets a length be typed at once, as on the console.
 * @param {KeyboardEvent} event
 * @param {HTMLInputElement} field
 */
function typeLength(event, field) {
  if (/^\d$/.test(event.key)) {
    field.focus();
    field.select();
  } else if (event.key === "Enter" && !event.repeat) {
    field.form?.requestSubmit();
  }
}

/**
 * Returns a key's capital. With Korean input on, that is the one printed on it.
 * @param {KeyboardEvent} event
 */
function letterOf({ key, code }) {
  return /^[a-z]$/i.test(key) ? key.toUpperCase() : (code.match(/^Key(.)$/)?.[1] ?? "");
}
