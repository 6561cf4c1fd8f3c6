// The class's histogram: what happened as bars, and what theory expects as marks.

import { html } from "./dom.js";
import { say } from "./language.js";

/** @import { Chart } from "./types.js" */

/**
 * @param {Chart} value
 * @param {number} [own] the attempts of the one who is looking
 */
export function chart(value, own) {
  const counts = html("p", {}, say("chartCounts", value.finished, value.unfinished));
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
        "aria-label": say("chartBin", attempts, count, expected.toFixed(1)),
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
        html("span.expected", {}, say("chartExpected", value.length)),
        Boolean(own) && html("span.own", {}, say("you")),
      ),
      counts,
      html("p", {}, say("chartMeans", value.mean.toFixed(2), value.expected_mean.toFixed(2))),
    ),
  );
}
