// Saying why something did not happen, and what would work instead.

import { around, find, make } from "./dom.js";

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
  for (const [at, line] of (outcome.suggestions ?? []).entries()) {
    const button = offer(line, line, line.startsWith("force ") ? "force other" : "suggestion");
    button.append(make("small", outcome.previews?.[at]));
    offers.append(button);
  }
  if (outcome.force) {
    offers.append(offer("Force it", outcome.force, "force"));
  }
  if (outcome.words) {
    offers.append(offer("Send it to the GM as it is", outcome.words, "words"));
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
  button.dataset.typed = line;
  return button;
}

/**
 * Lists the lines that the notice offers, best first.
 * @param {string} kind is a selector
 */
export function offered(kind) {
  return [...current().querySelectorAll(kind)].map((button) => button.getAttribute("data-typed") ?? "");
}

/**
 * Takes back some offers. They are for what was refused, and would pass over whatever has been changed since.
 * A form's own Force it stays, since that sends the form.
 * @param {string} kind is a selector
 */
export function withdraw(kind = "[data-typed]:not(dialog form .force:not(.other))") {
  for (const button of current().querySelectorAll(kind)) {
    button.remove();
  }
}

// Suggestions stay while a line is typed, to copy from.
document.addEventListener("input", (event) => withdraw(around(event, "#line") ? ".force, .words" : undefined));
