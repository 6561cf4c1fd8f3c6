// Builds elements, and updates a page without disturbing focus or typed text.
// Strings only ever become text nodes, so a player's words cannot become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>} Attributes */

/** The attributes that take a function. */
const HANDLERS = /** @type {const} */ (["onclick", "onsubmit", "oninput"]);

/**
 * Builds an HTML element. Classes follow the tag, as in "button.primary".
 * @param {string} selector
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function html(selector, attributes = {}, ...children) {
  return build("http://www.w3.org/1999/xhtml", selector, attributes, children);
}

/**
 * Builds an SVG element.
 * @param {string} selector
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(selector, attributes = {}, ...children) {
  return build("http://www.w3.org/2000/svg", selector, attributes, children);
}

/** @param {string} name of a symbol in parts.html */
export function icon(name) {
  return svg("svg.icon", { "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));
}

/**
 * Returns an element that the page's template is known to have.
 * @param {string} selector
 */
export function find(selector) {
  const element = document.querySelector(selector);
  if (!(element instanceof HTMLElement || element instanceof SVGElement)) {
    throw new Error(`The page has no ${selector}.`);
  }
  return element;
}

/**
 * Makes the parent's children look like the given ones. An element stays as long as
 * its tag and its data-key do, and with it stay its focus, what was typed in it,
 * and whether it was opened.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function update(parent, children) {
  const present = [...parent.childNodes];
  for (const [index, wanted] of children.map(toNode).entries()) {
    const node = present[index];
    if (!node) {
      parent.append(wanted);
    } else if (node instanceof Element && wanted instanceof Element && isSame(node, wanted)) {
      copyAttributes(node, wanted);
      update(node, [...wanted.childNodes]);
    } else if (!node.isEqualNode(wanted)) {
      node.replaceWith(wanted);
    }
  }
  for (const node of present.slice(children.length)) {
    node.remove();
  }
}

/**
 * @param {string} namespace
 * @param {string} selector
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(namespace, selector, attributes, children) {
  const [tag = "", ...classes] = selector.split(".");
  const element = document.createElementNS(namespace, tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      Reflect.set(element, name, value);
    } else if (value !== false && value !== undefined) {
      setAttribute(element, name, value === true ? "" : String(value));
    }
  }
  element.classList.add(...classes);
  element.append(...children.map(toNode));
  return element;
}

/**
 * A child that is left out keeps its place, so that those after it do not move.
 * @param {Child} child
 */
function toNode(child) {
  if (child instanceof Node) {
    return child;
  }
  return document.createTextNode(child === 0 || child ? String(child) : "");
}

/**
 * @param {Element} node
 * @param {Element} wanted
 */
function isSame(node, wanted) {
  return node.tagName === wanted.tagName && node.getAttribute("data-key") === wanted.getAttribute("data-key");
}

/**
 * @param {Element} node
 * @param {Element} wanted
 */
function copyAttributes(node, wanted) {
  for (const name of HANDLERS) {
    Reflect.set(node, name, Reflect.get(wanted, name));
  }
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "open") {
      node.removeAttribute(name);
    }
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) {
      setAttribute(node, name, value);
    }
  }
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string} value
 */
function setAttribute(element, name, value) {
  if (name === "style" && (element instanceof HTMLElement || element instanceof SVGElement)) {
    // The Content-Security-Policy forbids the attribute, and allows this.
    element.style.cssText = value;
  } else {
    element.setAttribute(name, value);
  }
}
