// Dragging a fighter to a new place in the order. The panel's Earlier and Later do the same without a mouse.

import { play } from "./controls.js";
import { around } from "./dom.js";

const fighter = ".card[data-spelt]";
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
  dragged = around(event, fighter)?.dataset.spelt ?? "";
});

document.addEventListener("dragover", (event) => {
  const card = around(event, fighter);
  unmark();
  if (dragged && card && card.dataset.spelt !== dragged) {
    event.preventDefault();
    card.classList.add(`drop-${sideOf(event, card)}`);
  }
});

document.addEventListener("drop", (event) => {
  const card = around(event, fighter);
  if (dragged && card) {
    event.preventDefault();
    void play(card, `move ${dragged} ${sideOf(event, card)} ${card.dataset.spelt}`);
  }
});

document.addEventListener("dragend", () => {
  dragged = "";
  unmark();
});
