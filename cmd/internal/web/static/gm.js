// The GM's screen.

import "./controls.js";
import "./prompt.js";
import "./reorder.js";
import { openDialog } from "./dialog.js";
import { around, find, parse } from "./dom.js";
import { followTurn, keepLive } from "./live.js";
import { refreshPanel, selection } from "./selection.js";
import { get } from "./server.js";

keepLive(() => {
  void refreshPanel();
  followTurn();
});

// The log is reversed, so its top is the newest entry.
document.addEventListener("answered", () => {
  find(".scroll", HTMLElement).scrollTop = 0;
});

document.addEventListener("click", (event) => {
  const path = around(event, "[data-dialog-about-selection]")?.dataset.dialogAboutSelection;
  if (path) {
    void openDialog(`${path}&${selection()}`);
  }
});

// An entry's why is long, and is fetched only when it is opened. The event does not bubble.
document.addEventListener("toggle", async (event) => {
  const details = around(event, "details[open][data-load]");
  if (details && details === event.target) { // and not a fold within it, which fetching again would close
    const html = await get(details.dataset.load ?? "").catch(() => "This cannot be fetched now.");
    find(".why", HTMLElement, details).replaceChildren(parse(html));
    details.closest("li")?.scrollIntoView({ block: "nearest" });
    details.querySelector("summary")?.scrollIntoView({ block: "nearest" }); // one that does not fit is read from its top
  }
}, { capture: true });
