// A chart that sharpens as the server plays more fights.

import { parse } from "../../web/static/dom.js";

/** @type {WeakMap<Element, EventSource>} */
const watched = new WeakMap();

/**
 * Stops the forecast that an element shows, and empties it.
 * @param {Element} element
 */
export function dropForecast(element) {
  watched.get(element)?.close();
  element.replaceChildren();
}

/**
 * Shows the forecast at an address in an element, in place of any other.
 * @param {string} address
 * @param {Element} element
 */
export function watchForecast(address, element) {
  dropForecast(element);
  element.textContent = "Playing the first fights…";
  const source = new EventSource(address);
  watched.set(element, source);
  source.addEventListener("region", (event) => {
    element.replaceChildren(parse(JSON.parse(event.data)));
    if (element.querySelector("[data-final]")) {
      source.close();
    }
  });
  source.addEventListener("error", () => {
    source.close();
    element.textContent = "The table cannot be reached.";
  });
}
