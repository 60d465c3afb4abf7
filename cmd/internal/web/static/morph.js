// Bringing a part of the page up to date in place, so that the focus, what is half typed and what is open all stay.

import { parse } from "./dom.js";

/**
 * Updates the element that has the same id as the one in some HTML.
 * @param {string} html
 */
export function update(html) {
  const fresh = parse(html).firstElementChild;
  const old = fresh && document.getElementById(fresh.id);
  if (!fresh || !old) {
    return;
  }
  const focused = document.activeElement;
  morph(old, fresh);
  // Moving an element, as a new turn order does, drops its focus.
  if (focused instanceof HTMLElement && focused.isConnected && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function morph(old, fresh) {
  if (old.isEqualNode(fresh)) {
    return;
  }
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  copyAttributes(old, fresh);
  if (!old.hasAttribute("data-kept")) {
    morphChildren(old, fresh);
  }
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") {
      old.removeAttribute(name);
    }
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) {
      old.setAttribute(name, value);
    }
  }
}

/**
 * Children with ids are paired by them, and the rest in order.
 * @param {Node} node
 */
const kindOf = (node) => `${node.nodeName}#${node instanceof Element ? node.getAttribute("id") ?? "" : ""}`;

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function morphChildren(old, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const child of old.childNodes) {
    spare.set(kindOf(child), [...(spare.get(kindOf(child)) ?? []), child]);
  }
  const wanted = [...fresh.childNodes].map((child) => {
    const match = spare.get(kindOf(child))?.shift();
    if (match) {
      morph(match, child);
    }
    return match ?? child;
  });
  for (const gone of [...spare.values()].flat()) {
    gone.remove();
  }
  let next = old.firstChild;
  for (const child of wanted) {
    if (child === next) {
      next = child.nextSibling;
    } else {
      old.insertBefore(child, next);
    }
  }
}
