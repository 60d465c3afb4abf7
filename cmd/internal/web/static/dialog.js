// The one dialog, whose contents come from the server.

import { around, find, hasKeyboard, parse } from "./dom.js";
import { report } from "./notice.js";
import { get } from "./server.js";

const dialog = find("#dialog", HTMLDialogElement);

/** @param {string} path */
export async function openDialog(path) {
  try {
    dialog.replaceChildren(parse(await get(path)));
  } catch (error) {
    report({ error: error instanceof Error ? error.message : String(error) });
    return;
  }
  if (!dialog.open) {
    dialog.showModal();
  }
  const first = dialog.querySelector("[data-filter], .fields :is(input, select, textarea):invalid") ?? dialog.querySelector(".fields :is(input:not([type=checkbox]), textarea), .ending button");
  if (first instanceof HTMLElement && hasKeyboard()) {
    first.focus();
  } else {
    find("[data-close]", HTMLElement, dialog).focus();
  }
  if (first instanceof HTMLInputElement && first === document.activeElement) {
    first.select();
  }
}

export function closeDialog() {
  dialog.close();
}

/**
 * Leaves the picks that have every word of a search, and gives the best: the first whose name has them.
 * @param {string} search
 */
function filter(search) {
  const wanted = search.toLowerCase().split(" ");
  /** @param {Element | null} element */
  const fits = (element) => wanted.every((word) => element?.textContent?.toLowerCase().includes(word));
  const picks = [...dialog.querySelectorAll("li")];
  for (const pick of picks) {
    pick.hidden = !fits(pick);
  }
  const exact = picks.find((pick) => pick.querySelector("b")?.textContent?.toLowerCase() === search.trim().toLowerCase());
  return exact ?? picks.find((pick) => fits(pick.querySelector("b"))) ?? picks.find(fits);
}

dialog.addEventListener("input", (event) => {
  const search = around(event, "[data-filter]");
  if (search instanceof HTMLInputElement) {
    filter(search.value);
  }
});

dialog.addEventListener("keydown", (event) => {
  const search = around(event, "[data-filter]");
  if (search instanceof HTMLInputElement && event.key === "Enter") {
    event.preventDefault();
    filter(search.value)?.querySelector("button")?.click();
  }
});

dialog.addEventListener("click", (event) => {
  if (around(event, "[data-close]")) {
    dialog.close();
  }
});

// The backdrop counts as the dialog itself. A click would also come from dragging a selection out of a field.
dialog.addEventListener("mousedown", (event) => {
  if (event.target === dialog) {
    dialog.close();
  }
});
