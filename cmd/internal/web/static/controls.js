// What buttons and forms do. The server's HTML says so in attributes:
//
//   data-line          plays a line; with data-turn, only in that turn
//   data-typed         plays a line just as it stands
//   data-post          sends the form, or for a button nothing, to a path
//   data-dialog        opens a dialog
//   data-on-change     sends a form as soon as it is changed and whole; with data-stay, its dialog stays open
//   data-clicked-only  is a form whose buttons mean different things, so that Enter in a field picks none

import { closeDialog, openDialog } from "./dialog.js";
import { around } from "./dom.js";
import { report } from "./notice.js";
import { post } from "./server.js";

/** @type {WeakSet<Element>} */
const waiting = new WeakSet();

/**
 * Sends a change from a control, unless its last one is still on its way, and reports whether it happened.
 * @param {HTMLElement} control
 * @param {string} path
 * @param {URLSearchParams | FormData} [body]
 */
export async function send(control, path, body) {
  if (waiting.has(control)) {
    return false;
  }
  waiting.add(control);
  const outcome = await post(path, body);
  waiting.delete(control);
  const closes = control.closest("dialog") && !control.hasAttribute("data-stay");
  if (closes && !outcome.error) {
    closeDialog();
  }
  report(outcome);
  if (outcome.download) {
    location.assign(outcome.download); // an attachment, so the page stays
  }
  if (!outcome.error && !control.hasAttribute("data-stay")) {
    document.dispatchEvent(new Event("answered"));
  }
  return !outcome.error;
}

/**
 * The button that last sent each form. Older browsers do not tell a form which it was.
 * @type {WeakMap<HTMLFormElement, HTMLButtonElement>}
 */
const pressed = new WeakMap();

/**
 * Sends the open dialog's form again as it now stands, to the same target, and overrules the rules.
 * @type {(() => void) | undefined}
 */
let force;

document.addEventListener("click", (event) => {
  const button = around(event, "button");
  if (!(button instanceof HTMLButtonElement)) {
    return;
  }
  // The second click of a double click is a slip, and may land on what has taken the first button's place.
  const isSlip = event.detail === 2 && !button.matches("#undo, #redo");
  if (isSlip || button.getAttribute("aria-disabled") === "true") {
    event.preventDefault();
    return;
  }
  const { line, typed, turn, dialog, post: path } = button.dataset;
  if (button.form && button.type === "submit") {
    pressed.set(button.form, button);
  } else if (force && button.matches("dialog form .force:not(.other)")) {
    force();
  } else if (line) {
    void send(button, "do", new URLSearchParams(turn ? { click: line, turn } : { click: line }));
  } else if (typed) {
    void send(button, "do", new URLSearchParams({ [button.matches(".words") ? "words" : "line"]: typed }));
  } else if (dialog) {
    void openDialog(dialog);
  } else if (path) {
    void send(button, path);
  }
});

document.addEventListener("submit", (event) => {
  const form = around(event, "form[data-post]");
  if (form instanceof HTMLFormElement) {
    event.preventDefault();
    const button = pressed.get(form);
    pressed.delete(form);
    if (form.closest("dialog")) {
      force = () => void submit(form, button, true);
    }
    void submit(form, button, false);
  }
});

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | undefined} button
 * @param {boolean} isForced
 */
async function submit(form, button, isForced) {
  const path = form.getAttribute("data-post") ?? "";
  const entered = String(bodyOf(form));
  const body = bodyOf(form);
  if (isForced) {
    body.append("the-force", "true");
  }
  if (button?.name) {
    body.append(button.name, button.value);
  }
  const happened = await send(form, path, body);
  const isUntouched = entered === String(bodyOf(form)); // or else the next thing is being typed already
  if (happened && isUntouched && !form.hasAttribute("data-stay")) {
    HTMLFormElement.prototype.reset.call(form); // a rule's param may be called reset
  }
  form.classList.toggle("failed", !happened);
  const tick = form.querySelector("[name=ticked]");
  if (!happened && tick instanceof HTMLInputElement) {
    tick.checked = !tick.checked;
  }
  // After a failure the file is mended and chosen again, since a browser will not read it once it has changed.
  for (const file of form.querySelectorAll("input")) {
    if (file.type === "file") {
      file.value = "";
    }
  }
}

/** @param {HTMLFormElement} form */
function bodyOf(form) {
  const data = new FormData(form);
  if (form.querySelector("[type=file]")) {
    return data;
  }
  return new URLSearchParams([...data].map(([name, value]) => [name, String(value)]));
}

document.addEventListener("change", (event) => {
  const form = around(event, "form[data-on-change]");
  if (form instanceof HTMLFormElement && form.checkValidity()) {
    form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && around(event, "[data-clicked-only] input")) {
    event.preventDefault();
  }
});
