// Shows a warning if the browser is too old for the modules. This script must run in any browser.

if (!("at" in Array.prototype && "HTMLDialogElement" in window)) {
  document.body.className += " too-old";
}
