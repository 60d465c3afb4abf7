// Saying why something did not happen, and what would work instead.

import { find, make } from "./dom.js";

/** The notice of the open dialog, or else the page's. */
function current() {
  return find(document.querySelector("dialog[open] .notice") ? "dialog[open] .notice" : "#notice", HTMLElement);
}

/**
 * Shows an outcome's error, or clears the last one if it has none.
 * @param {import("./server.js").Outcome} outcome
 */
export function report(outcome) {
  const notice = current();
  notice.hidden = !outcome.error;
  const offers = make("div");
  offers.className = "row";
  for (const line of outcome.suggestions ?? []) {
    offers.append(offer(line, line, "suggestion"));
  }
  if (outcome.force) {
    offers.append(offer("Force it", outcome.force, "force"));
  }
  notice.replaceChildren(make("p", outcome.error), dismissal(), ...(offers.firstChild ? [offers] : []));
}

function dismissal() {
  const button = make("button", "×");
  button.type = "button";
  button.className = "close";
  button.ariaLabel = "Dismiss";
  button.addEventListener("click", () => report({}));
  return button;
}

/**
 * @param {string} label
 * @param {string} line
 * @param {string} kind
 */
function offer(label, line, kind) {
  const button = make("button", label);
  button.type = "button";
  button.className = kind;
  button.dataset.line = line;
  return button;
}

/** Lists the lines that the notice offers, best first. */
export function offered() {
  return [...current().querySelectorAll("[data-line]")].map((button) => button.getAttribute("data-line") ?? "");
}
