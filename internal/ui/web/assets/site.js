// Where the site is, and what this browser remembers.

/** The path that every link starts with. It ends in a slash. */
export const root = document.body.dataset.root ?? "/";

/** The code of the room whose link opened this page, or "". */
export const linkedCode = document.querySelector("main")?.dataset.code ?? "";

/** Whether this is a messenger's built-in browser, which may block downloads and drop cookies. */
export const isInApp = /KAKAOTALK|NAVER\(inapp|Instagram|FBA[NV]|Line\/|; wv\)/i.test(navigator.userAgent);

/** @typedef {"sessionStorage" | "localStorage"} Storage for this tab, or for this browser */

/**
 * Returns what was stored under a key, or "".
 * @param {string} key
 * @param {Storage} [storage]
 */
export function recall(key, storage = "sessionStorage") {
  try {
    return window[storage].getItem(root + key) ?? "";
  } catch {
    return ""; // A browser that blocks cookies blocks storage too.
  }
}

/**
 * Stores a value, and reports whether it could.
 * @param {string} key
 * @param {string} value
 * @param {Storage} [storage]
 */
export function remember(key, value, storage = "sessionStorage") {
  try {
    window[storage].setItem(root + key, value);
    return true;
  } catch {
    return false;
  }
}
