// Where the site is, and what this tab remembers.

/** The path that every link starts with. It ends in a slash. */
export const root = document.body.dataset.root ?? "/";

/** The code of the room whose link opened this page, or "". */
export const linkedCode = document.querySelector("main")?.dataset.code ?? "";

/**
 * Returns what this tab stored under a key, or "".
 * @param {string} key
 */
export function recall(key) {
  try {
    return sessionStorage.getItem(root + key) ?? "";
  } catch {
    return ""; // A browser that blocks cookies blocks storage too.
  }
}

/**
 * Stores a value for as long as this tab lives, and reports whether it could.
 * @param {string} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    sessionStorage.setItem(root + key, value);
    return true;
  } catch {
    return false;
  }
}

/** Whether this is a messenger's built-in browser, which may block downloads and drop cookies. */
export const isInApp = /KAKAOTALK|NAVER\(inapp|Instagram|FBA[NV]|Line\/|; wv\)/i.test(navigator.userAgent);
