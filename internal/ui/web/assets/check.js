// Tells a browser that is too old for the modules so. It must itself run in any browser.

if (!(Array.prototype.at && Array.prototype.findLast && window.HTMLDialogElement)) {
  document.body.setAttribute("data-link", "unsupported");
}
