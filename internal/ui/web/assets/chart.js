// The class's histogram: what happened as bars, and what theory expects as marks.

import { html } from "./dom.js";
import { say } from "./language.js";

/** @import { Chart } from "./types.js" */

/**
 * @param {Chart} value
 * @param {number} [own] the attempts of the one who is looking
 */
export function chart(value, own = value.own) {
  const counts = html("p", {}, say("chartCounts", { Finished: value.finished, Unfinished: value.unfinished }));
  if (value.finished === 0) {
    return counts;
  }
  const most = Math.max(...value.bins.flatMap((bin) => [bin.count, bin.expected]));
  const bins = value.bins.map(({ attempts, count, expected }) =>
    html(
      "div.bin",
      {
        class: attempts === own && "own",
        role: "img",
        "aria-label": say("chartBin", { Attempts: attempts, Count: count, Expected: expected.toFixed(1) }),
        style: `--count: ${count / most}; --expected: ${expected / most}`,
      },
      html("div.plot", {}, html("div.bar"), html("i"), html("b", {}, count > 0 && count)),
      html("span", {}, attempts),
    ),
  );
  return html(
    "figure.chart",
    { style: `--bins: ${bins.length}` },
    html("p.axis.people", {}, say("chartPeople")),
    html("div.bins", {}, ...bins),
    html("p.axis", {}, say("chartAttempts")),
    html(
      "figcaption",
      {},
      html(
        "p.legend",
        {},
        html("span.observed", {}, say("chartObserved")),
        html("span.expected", {}, say("chartExpected", { Trials: value.length })),
        Boolean(own) && html("span.own", {}, say("you")),
      ),
      counts,
      html("p", {}, say("chartMeans", { Mean: value.mean.toFixed(2), Expected: value.expected_mean.toFixed(2) })),
    ),
  );
}
