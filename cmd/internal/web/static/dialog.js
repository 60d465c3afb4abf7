// The one dialog, whose contents come from the server.

import { around, find, hasKeyboard, parse } from "./dom.js";
import { report, withdraw } from "./notice.js";
import { get } from "./server.js";

const dialog = find("#dialog", HTMLDialogElement);

/** @param {string} path */
export async function openDialog(path) {
  // What is ticked above a list holds for whatever is picked from it.
  const carried = [...document.querySelectorAll("dialog[open] [data-carried] :checked")].map((tick) => `&${tick.getAttribute("name")}=true`);
  try {
    dialog.replaceChildren(parse(await get(path + carried.join(""))));
  } catch (error) {
    report({ error: error instanceof Error ? error.message : String(error) });
    return;
  }
  if (!dialog.open) {
    dialog.showModal();
  }
  const first = dialog.querySelector("[data-search], .fields :is(input, select, textarea):invalid")
    ?? dialog.querySelector("form > .fields :is(input:not([type=checkbox]), textarea), .ending button");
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

/** Settles when the picks are those of the search as it now is. */
let arrival = Promise.resolve();

/** @param {HTMLInputElement} search */
async function fetchPicks(search) {
  const wanted = search.value;
  const html = await get(`${search.dataset.search}&${new URLSearchParams({ search: wanted })}`).catch(() => "");
  const picks = parse(html).querySelector("#picks");
  if (picks && wanted === search.value && search.isConnected) {
    find("#picks", HTMLElement, dialog).replaceWith(picks);
  }
}

dialog.addEventListener("input", (event) => {
  const search = around(event, "[data-search]");
  if (search instanceof HTMLInputElement) {
    arrival = fetchPicks(search);
  }
});

dialog.addEventListener("keydown", async (event) => {
  if (around(event, "[data-search]") && event.key === "Enter") {
    event.preventDefault();
    await arrival;
    find("#picks", HTMLElement, dialog).querySelector("button")?.click();
  }
});

// What was being filled in, or was on offer, was meant for the table that has gone.
document.addEventListener("reopened", () => {
  const wasOpen = dialog.open && !dialog.querySelector("[data-post=open], [data-post=new]");
  dialog.close();
  withdraw();
  if (wasOpen) {
    report({ error: "The table was restarted, or another was opened, so the form has been closed." });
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
