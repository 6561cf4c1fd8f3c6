// What the tests ask of a page. It is added to each document before the page's own scripts.
// biome-ignore-all lint/performance/useDomNodeTextContent: the tests look at what is rendered.

/** A page takes a second tap on one spot for a slip, so a test waits that out as a person would. */
const DOUBLE_TAP_MS = 400;
let lastTap = { time: Number.NEGATIVE_INFINITY, x: 0, y: 0 };
/** @param {MouseEvent} tap */
function noteTap({ timeStamp, clientX, clientY }) {
  lastTap = { time: timeStamp, x: clientX, y: clientY };
}
addEventListener("click", noteTap, { capture: true });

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
        const key = control.querySelector("kbd")?.textContent ?? "";
        if (
          label
            .trim()
            .split("\n")[0]
            ?.replace(new RegExp(`${key}$`), "")
            .trim() !== words ||
          control.hasAttribute("aria-disabled")
        ) {
          continue;
        }
        control.scrollIntoView({ block: "nearest" });
        const box = control.getBoundingClientRect();
        const point = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
        if (control.contains(document.elementFromPoint(point.x, point.y))) {
          const isNear = Math.hypot(point.x - lastTap.x, point.y - lastTap.y) < 50;
          return isNear && performance.now() - lastTap.time < DOUBLE_TAP_MS ? null : point;
        }
      }
      return null;
    },

    /**
     * Clicks the control with these words from within the page, and reports whether there was one.
     * @param {string} words
     */
    click(words) {
      const at = this.locate(words);
      const click = new MouseEvent("click", { bubbles: true, cancelable: true });
      if (at) {
        document.elementFromPoint(at.x, at.y)?.dispatchEvent(click);
      }
      return at !== null;
    },

    /** Taps whatever now lies where the last tap was, as the second half of a double tap. */
    tapAgain() {
      const { time, x, y } = lastTap;
      const tap = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y });
      Object.defineProperty(tap, "timeStamp", { value: time + 100 });
      document.elementFromPoint(x, y)?.dispatchEvent(tap);
    },

    /** Runs axe-core, and also looks for a page that is wider than its window. */
    async audit() {
      /** @type {typeof import("axe-core")} */
      const axe = Reflect.get(globalThis, "axe");
      const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
      const faults = violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
      const tables = [...document.querySelectorAll("table")].map((table) => table.parentElement);
      for (const box of [document.documentElement, document.querySelector("dialog[open]"), ...tables]) {
        if (box && box.scrollWidth > box.clientWidth) {
          faults.push(`${box.tagName}.${box.className} is ${box.scrollWidth} px wide in ${box.clientWidth} px`);
        }
      }
      return faults;
    },
  },
});
