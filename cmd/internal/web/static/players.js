// The players' view.

import "./controls.js";
import { showCompletions } from "./completions.js";
import { find } from "./dom.js";
import { followTurn, keepLive } from "./live.js";

keepLive(() => {
  followTurn();
  followName();
});

/** Keeps the address that of the player's character, when the GM renames it. */
function followName() {
  const name = find("#dock", HTMLElement).dataset.playing;
  find(".hand", HTMLElement).hidden = !name;
  if (name && name !== new URLSearchParams(location.search).get("as")) {
    location.replace(`?${new URLSearchParams({ as: name })}`);
  }
}

const form = find("#propose", HTMLFormElement);
form.addEventListener("submit", () => showCompletions([]));

// A suggestion is sent in place of what was typed.
document.addEventListener("click", (event) => {
  if (event.target instanceof Element && event.target.closest("#notice [data-typed]")) {
    form.reset();
  }
});
