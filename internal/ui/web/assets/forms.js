// Turns a form into a line: its data-command, and then its fields in order.
// A form with data-visit opens the page that its field names instead.

/**
 * @param {(line: string) => Promise<boolean>} submit reports whether the line was accepted
 */
export function handleForms(submit) {
  /** The forms whose line has not been answered yet. */
  const busy = new WeakSet();

  document.addEventListener("submit", async (event) => {
    event.preventDefault();
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || busy.has(form)) {
      return;
    }
    const values = [...new FormData(form)].map(([name, value]) =>
      name === "code" ? codeIn(String(value)) : String(value).trim(),
    );
    if (values[0] === "") {
      form.querySelector("input")?.focus();
      return;
    }
    if (form.dataset.visit) {
      location.assign(form.dataset.visit + encodeURIComponent(values.join("")));
      return;
    }
    busy.add(form);
    const accepted = await sendClearing(form, () => submit([form.dataset.command, ...values].join(" ").trim()));
    busy.delete(form);
    if (!accepted) {
      form.querySelector("input")?.focus();
    }
  });

  submitAfterComposition();
}

/**
 * Returns the code in what was typed with spaces, or pasted as a link.
 * @param {string} typed
 */
function codeIn(typed) {
  return typed.replace(/\s/g, "").replace(/.*\/(?:r|link)\/([^/?#]*).*/, "$1");
}

/**
 * Empties a chat field at once, so that typing can go on, and gives a refused line back.
 * @param {HTMLFormElement} form
 * @param {() => Promise<boolean>} send
 */
async function sendClearing(form, send) {
  const field = form.querySelector("input[data-clear]");
  if (!(field instanceof HTMLInputElement)) {
    return send();
  }
  const typed = field.value;
  field.value = "";
  const accepted = await send();
  if (!accepted) {
    field.value ||= typed;
  }
  return accepted;
}

/**
 * Enter in the middle of a Korean syllable ends the syllable. Some systems then repeat
 * the key and others do not, so the form is submitted here, and a repeat finds it busy.
 */
function submitAfterComposition() {
  let entered = false;
  document.addEventListener("keydown", (event) => {
    entered = event.isComposing && (event.key === "Enter" || event.code.endsWith("Enter"));
    if (entered) {
      event.preventDefault();
    }
  });
  document.addEventListener("compositionend", ({ target, data }) => {
    // Japanese and Chinese input use Enter only to pick a word.
    if (entered && /\p{Script=Hangul}/u.test(data) && target instanceof HTMLInputElement) {
      setTimeout(() => target.form?.requestSubmit());
    }
    entered = false;
  });
}
