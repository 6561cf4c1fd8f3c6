// What scripts add to the pages that the server draws whole.

import { chart } from "./chart.js";
import { handleCopying } from "./copy.js";
import { update } from "./dom.js";
import { seatInLinkedRoom } from "./place.js";
import { isInApp, linkedCode, root } from "./site.js";
import { fitTables } from "./table.js";

handleCopying();
fitTables(document);
addEventListener("resize", () => fitTables(document));

for (const holder of document.querySelectorAll("[data-chart]")) {
  update(holder, [chart(JSON.parse(holder.getAttribute("data-chart") ?? ""))]);
}

if (isInApp) {
  document.querySelector("#in-app")?.removeAttribute("hidden");
}

if (seatInLinkedRoom) {
  void keepSeat();
}

/** Keeps the seat of someone who came here from their room, and takes them back when a round starts. */
async function keepSeat() {
  const { Connection } = await import("./connection.js");
  let isLeaving = false;
  const connection = new Connection({
    opening: () => seatInLinkedRoom,
    onChange: () => {
      const { room, progress } = connection.state ?? {};
      if (!isLeaving && room?.you && (progress?.starts_in || progress?.playing)) {
        isLeaving = true;
        location.assign(`${root}r/${linkedCode}?back`);
      }
    },
  });
}
