// Tells a browser that is too old for the modules so. It must itself run in any browser.

if (!("at" in Array.prototype && "HTMLDialogElement" in window)) {
  document.body.className += " too-old";
}
