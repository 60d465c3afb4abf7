// The players' view.

import "./controls.js";
import { showCompletions } from "./completions.js";
import { find } from "./dom.js";
import { followTurn, keepLive } from "./live.js";
import { report } from "./notice.js";

const reconnect = keepLive(() => {
  followTurn();
  followName();
  fitToScreen();
});

/** Nobody scrolls a TV, so the cards are made as large as will all fit. */
function fitToScreen() {
  const roster = find("#roster", HTMLElement);
  const cards = document.getElementById("cards");
  if (!cards || !matchMedia("(min-width: 56rem)").matches) {
    cards?.style.removeProperty("zoom");
    return;
  }
  const smallest = 0.4;
  let zoom = document.querySelector("#seat.taken") ? 1.2 : 2;
  do {
    zoom *= 0.94;
    cards.style.setProperty("zoom", String(zoom));
  } while (zoom > smallest && (roster.scrollHeight > roster.clientHeight || roster.scrollWidth > roster.clientWidth));
}

window.addEventListener("resize", fitToScreen);

/** Keeps the address that of the player's character, when the GM renames it. */
function followName() {
  const name = find("#dock", HTMLElement).dataset.playing;
  find(".hand", HTMLElement).hidden = !name;
  if (name && name !== new URLSearchParams(location.search).get("as")) {
    history.replaceState(null, "", `?${new URLSearchParams({ as: name })}`);
    reconnect();
  }
}

// What came of it is told at the top.
document.addEventListener("answered", () => scrollTo(0, 0));

document.addEventListener("reopened", () => {
  if (document.querySelector("#proposed .waiting")) {
    report({ error: "The table was restarted before the GM answered you. Send it again if you still mean it." });
  }
});

const form = find("#propose", HTMLFormElement);
form.addEventListener("submit", () => showCompletions([]));

// A suggestion is sent in place of what was typed.
document.addEventListener("click", (event) => {
  if (event.target instanceof Element && event.target.closest("#notice [data-typed]")) {
    form.reset();
  }
});
