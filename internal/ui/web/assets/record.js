// What scripts add to the pages that the server draws whole.

import { chart } from "./chart.js";
import { handleCopying } from "./copy.js";
import { update } from "./dom.js";
import { isInApp } from "./site.js";

handleCopying();

for (const holder of document.querySelectorAll("[data-chart]")) {
  update(holder, [chart(JSON.parse(holder.getAttribute("data-chart") ?? ""))]);
}

if (isInApp) {
  document.querySelector("#in-app")?.removeAttribute("hidden");
}
