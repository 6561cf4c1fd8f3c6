// The keyboard's shortcuts. They do nothing that a tap cannot.

/** The line that a key stands for. A letter stands for its capital. */
const LINES = new Map([
  ["ArrowUp", "U"],
  ["ArrowDown", "D"],
  ["ArrowRight", "R"],
  ["Enter", "R"],
  [" ", "R"],
]);

/** @param {(line: string) => void} send */
export function handleKeys(send) {
  document.addEventListener("keydown", (event) => {
    if (!isShortcut(event)) {
      return;
    }
    const length = document.querySelector("input#length");
    if (length instanceof HTMLInputElement) {
      typeLength(event, length);
      return;
    }
    const line = LINES.get(event.key) ?? letterOf(event);
    // A move needs no button, since it may be typed before the answer to a retry has come.
    const isMove = (line === "U" || line === "D") && document.body.dataset.layout === "playing";
    if (isMove || document.querySelector(`#dock button[data-send="${line}"]`)) {
      event.preventDefault();
      // A key that is held down is one move.
      if (!event.repeat) {
        send(line);
      }
    } else if (line === "R" && document.body.dataset.layout === "playing") {
      event.preventDefault(); // A space too many must not scroll the bridge away.
    }
  });
}

/**
 * Whether a key is the page's, and not the browser's or the focused control's.
 * @param {KeyboardEvent} event
 */
function isShortcut({ target, key, ctrlKey, altKey, metaKey }) {
  const takers =
    key === "Enter" || key === " " ? "dialog, input, a, button, summary" : "dialog, input, .chat, .table, .long";
  return !(ctrlKey || altKey || metaKey || (target instanceof Element && target.closest(takers)));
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
