// What the tests ask of a page. It is added to each document before the page's own scripts.
// biome-ignore-all lint/performance/useDomNodeTextContent: the tests look at what is rendered.

Object.assign(globalThis, {
  browser: {
    /** What a person can see or scroll to, in the open dialog if there is one. */
    text() {
      const dialog = document.querySelector("dialog[open]");
      if (dialog instanceof HTMLElement) {
        return dialog.innerText;
      }
      const heard = document.getElementById("voice")?.innerText ?? "";
      const all = document.body.innerText;
      const at = heard ? all.lastIndexOf(heard) : all.length;
      return all.slice(0, at) + all.slice(at + heard.length);
    },

    /**
     * Scrolls to the control with these words, and returns its middle if a tap there would reach it.
     * @param {string} words
     */
    locate(words) {
      if (document.readyState !== "complete") {
        return null;
      }
      const scope = document.querySelector("dialog[open]") ?? document;
      for (const control of scope.querySelectorAll("a, button, summary, label")) {
        const label = control.getAttribute("aria-label") ?? (control instanceof HTMLElement ? control.innerText : "");
        if (label.trim().split("\n")[0] !== words || control.hasAttribute("aria-disabled")) {
          continue;
        }
        control.scrollIntoView({ block: "nearest" });
        const box = control.getBoundingClientRect();
        const point = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
        if (control.contains(document.elementFromPoint(point.x, point.y))) {
          return point;
        }
      }
      return null;
    },

    /** Runs axe-core, and also looks for a page that is wider than its window. */
    async audit() {
      /** @type {typeof import("axe-core")} */
      const axe = Reflect.get(globalThis, "axe");
      const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
      const faults = violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
      for (const box of [document.documentElement, ...document.querySelectorAll("dialog[open]")]) {
        if (box.scrollWidth > box.clientWidth) {
          faults.push(`${box.tagName} is ${box.scrollWidth} px wide in ${box.clientWidth} px`);
        }
      }
      return faults;
    },
  },
});
