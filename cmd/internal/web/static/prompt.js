// The prompt, with the same keys as in a terminal.

import { complete, showCompletions } from "./completions.js";
import { around, find, hasKeyboard } from "./dom.js";
import { leaveHistory, recall, remember } from "./history.js";
import { offered, report } from "./notice.js";
import { post } from "./server.js";

const line = find("#line", HTMLInputElement);

/** Lines are sent one after another, so that those typed ahead keep their order. */
let sending = Promise.resolve();

/** @param {string} text */
async function run(text) {
  const outcome = await post("do", new URLSearchParams({ line: text }));
  report({ ...outcome, error: outcome.error && `${text}\n${outcome.error}` });
  line.dispatchEvent(new Event("answered", { bubbles: true }));
}

find("#prompt", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  const text = line.value.trim() || offered(".suggestion")[0];
  if (!text) {
    return;
  }
  remember(text);
  line.value = "";
  showCompletions([]);
  report({});
  sending = sending.then(() => run(text));
});

/** @param {string} text */
function put(text) {
  line.value = text;
  showCompletions([]);
}

/**
 * Tab leaves the prompt only when there is nothing for it to do there.
 * @param {KeyboardEvent} event
 */
function tab(event) {
  const offers = offered("[data-typed]");
  const at = offers.indexOf(line.value);
  if (offers.length > 0 && (line.value === "" || at >= 0)) {
    event.preventDefault();
    put(offers[(at + 1) % offers.length] ?? "");
  } else if (line.value !== "") {
    event.preventDefault();
    void complete();
  }
}

line.addEventListener("input", leaveHistory);

line.addEventListener("keydown", (event) => {
  if (event.isComposing) {
    return;
  }
  if (event.key === "Tab" && !event.shiftKey) {
    tab(event);
  } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    event.preventDefault();
    put(recall(event.key === "ArrowUp" ? -1 : 1, line.value));
  } else if (event.key === "Escape") {
    put("");
    leaveHistory();
    report({});
  }
});

// Typing a letter where nothing takes it goes to the prompt.
document.addEventListener("keydown", (event) => {
  const isTaken = around(event, "dialog, select, input:not([type=checkbox])") || event.ctrlKey || event.metaKey || event.altKey;
  if (!isTaken && /^[\p{L}/]$/u.test(event.key)) {
    line.focus();
    if (event.key === "/") {
      event.preventDefault();
    }
  }
});

if (hasKeyboard()) {
  line.focus({ preventScroll: true });
}
