// Dragging a fighter to a new place in the order. The panel's Earlier and Later do the same without a mouse.

import { send } from "./controls.js";
import { around } from "./dom.js";

const fighter = ".card[data-name]";
let dragged = "";

/**
 * @param {DragEvent} event
 * @param {HTMLElement} card
 */
function sideOf(event, card) {
  const box = card.getBoundingClientRect();
  return event.clientY < box.top + box.height / 2 ? "before" : "after";
}

function unmark() {
  document.querySelector(".drop-before, .drop-after")?.classList.remove("drop-before", "drop-after");
}

document.addEventListener("dragstart", (event) => {
  dragged = around(event, fighter)?.dataset.name ?? "";
});

document.addEventListener("dragover", (event) => {
  const card = around(event, fighter);
  unmark();
  if (dragged && card && card.dataset.name !== dragged) {
    event.preventDefault();
    card.classList.add(`drop-${sideOf(event, card)}`);
  }
});

document.addEventListener("drop", (event) => {
  const card = around(event, fighter);
  if (dragged && card) {
    event.preventDefault();
    void send(card, `do?${new URLSearchParams({ form: sideOf(event, card), who: dragged, name: card.dataset.name ?? "" })}`);
  }
});

document.addEventListener("dragend", () => {
  dragged = "";
  unmark();
});
