// Which characters are selected, and the panel that is about them. The ticks on their cards are the only record.

import { around, find, hasKeyboard } from "./dom.js";
import { update } from "./morph.js";
import { withdraw } from "./notice.js";
import { get } from "./server.js";

const ticks = () => [...document.querySelectorAll(".tick input")].filter((tick) => tick instanceof HTMLInputElement);

/** The selection, as a part of a query. */
export const selection = () => String(new URLSearchParams(ticks().filter((tick) => tick.checked).map((tick) => ["who", tick.value])));

let fetching = false;
let stale = false;

/** Fetches the panel again: one request at a time, and only the latest is shown. */
export async function refreshPanel() {
  stale = true;
  if (fetching) {
    return;
  }
  fetching = true;
  while (stale) {
    stale = false;
    const asked = selection();
    const html = await get(`panel?${asked}`).catch(() => ""); // the stream asks again once it is back
    if (asked === selection()) {
      update(html);
    }
  }
  fetching = false;
}

/** Aims the amount at the selection without waiting for the panel, since the number may be typed at once. */
function selectionChanged() {
  withdraw();
  document.querySelector("#quick")?.setAttribute("data-post", `do?form=quick&${selection()}`);
  find("#panel", HTMLElement).className = selection() ? "selected" : "idle";
  void refreshPanel();
}

/** @param {string[]} names */
function select(names) {
  for (const tick of ticks()) {
    tick.checked = names.includes(tick.value);
  }
  selectionChanged();
}

/** @param {string} sign */
function askAmount(sign) {
  const amount = document.querySelector("#amount");
  if (amount instanceof HTMLInputElement) {
    amount.value = sign;
    amount.focus();
  }
}

document.addEventListener("click", (event) => {
  const names = around(event, "[data-select]")?.dataset.select;
  const card = around(event, ".card");
  if (names !== undefined) {
    select(names.split("\n"));
  } else if (around(event, "[data-turn]")) { // the panel goes to whoever is next, but never from under the GM's hands
    select([]);
  }
  if (!card || around(event, ".tick")) {
    return;
  }
  const tick = find(".tick input", HTMLInputElement, card);
  const sign = around(event, "[data-sign]")?.dataset.sign;
  if (event.ctrlKey || event.metaKey || event.shiftKey) {
    tick.checked = !tick.checked;
    selectionChanged();
  } else {
    select([tick.value]);
  }
  if (sign !== undefined || hasKeyboard()) {
    askAmount(sign ?? "");
  }
  card.scrollIntoView({ block: "nearest" });
});

document.addEventListener("change", (event) => {
  if (around(event, ".tick")) {
    selectionChanged();
  }
});

document.addEventListener("reopened", () => {
  select([]);
  document.querySelector("#quick")?.closest("form")?.reset();
});

document.addEventListener("keydown", (event) => {
  // A number that is typed where nothing takes it is for those who are ticked.
  const isTaken = around(event, "dialog, select, input:not([type=checkbox])") || event.ctrlKey || event.metaKey || event.altKey;
  if (!isTaken && selection() && /^[\d+-]$/.test(event.key)) {
    askAmount("");
  }
  if (event.key === "Escape" && around(event, "#panel, .card")) {
    select([]);
    find("#line", HTMLElement).focus();
  }
});
