// Preparing a fight. Its script is the only state: the list of foes is drawn from that, and edits it.

import { around, find, make, parse } from "../../web/static/dom.js";
import { dropForecast, watchForecast } from "./forecast.js";

const script = find("#script", HTMLTextAreaElement);
const name = find("#name", HTMLInputElement);
const search = find("#search", HTMLInputElement);
const rested = find("#rested", HTMLInputElement);
const party = find("#party", HTMLElement);
const foes = find("#foes", HTMLElement);
const forecast = find("#forecast", HTMLElement);
const notice = find("#notice", HTMLElement);

/** A line that adds a number of something: its start, the count, and the rest. */
const adding = /^(\s*add\s+)(\d+)(\s+\S.*)$/i;

/** The fight that was last opened or saved, as it then was on disk. */
let saved = { name: "", script: "" };

const draftKey = `fight ${location.pathname}`;

/**
 * Tells how something went, with a button if there is a way to go on.
 * @param {string} text
 * @param {{failed?: boolean, label?: string, act?: () => unknown}} [more]
 */
function report(text, { failed = false, label = "", act } = {}) {
  notice.replaceChildren(make("p", text));
  notice.className = failed ? "notice" : "notice told";
  notice.hidden = false;
  if (act) {
    const button = make("button", label);
    button.addEventListener("click", act);
    notice.append(button);
  }
  notice.scrollIntoView({ block: "nearest" });
}

function drawFoes() {
  foes.replaceChildren();
  script.value.split("\n").forEach((line, at) => {
    const [, , count, what] = adding.exec(line) ?? [];
    if (!count || !what) {
      return;
    }
    const row = find("#foe", HTMLTemplateElement).content.cloneNode(true);
    if (row instanceof DocumentFragment) {
      find("li", HTMLElement, row).dataset.line = String(at);
      find("b", HTMLElement, row).textContent = count;
      find("span", HTMLElement, row).textContent = what.replace(/\sas\s+\S+\s*$/, "").replaceAll('"', "");
      foes.append(row);
    }
  });
}

/**
 * Changes the count on one line of the script. At 0 the line goes.
 * @param {number} at
 * @param {number} by
 */
function recount(at, by) {
  const lines = script.value.split("\n");
  const [, start, count, rest] = adding.exec(lines[at] ?? "") ?? [];
  const now = Number(count) + by;
  lines.splice(at, 1, ...(now > 0 ? [`${start}${now}${rest}`] : []));
  script.value = lines.join("\n");
  changed();
}

/** @param {string} what is all that follows the count */
function addOne(what) {
  const at = script.value.split("\n").findIndex((line) => adding.exec(line)?.[3]?.trim() === what);
  if (at >= 0) {
    recount(at, 1);
    return;
  }
  // A fight that the script names itself must stay after those who are in it.
  const end = script.value.search(/^\s*(simulate|play out)\s/im);
  const [before, after] = end < 0 ? [script.value, ""] : [script.value.slice(0, end), script.value.slice(end)];
  script.value = `${before.trimEnd()}\nadd 1 ${what}\n${after}`.trimStart();
  changed();
}

function changed() {
  drawFoes();
  keepDraft();
  showForecast();
}

function keepDraft() {
  localStorage.setItem(draftKey, JSON.stringify({ name: name.value, script: script.value, saved }));
}

let pause = 0;

/** Waits a moment first, since clicks and keys come several at a time. */
function showForecast() {
  clearTimeout(pause);
  dropForecast(forecast);
  if (script.value.trim() && !party.hidden) {
    const query = new URLSearchParams({ script: script.value, rested: String(rested.checked) });
    pause = setTimeout(() => watchForecast(`fights/forecast?${query}`, forecast), 200);
  }
}

/**
 * Gives the status of the answer, which is 0 if there is none, and its text.
 * @param {string} address
 * @param {Record<string, string>} [posted]
 */
async function ask(address, posted) {
  try {
    const response = await fetch(address, posted && { method: "POST", body: new URLSearchParams(posted) });
    return { status: response.status, text: await response.text() };
  } catch {
    return { status: 0, text: "The table cannot be reached. Once it is back, look whether this happened before you try again." };
  }
}

/** The table's own list of newcomers does the searching. */
async function showMonsters() {
  const wanted = search.value;
  const { text } = await ask(`../dialog?${new URLSearchParams({ form: "newcomers", search: wanted })}`);
  if (wanted === search.value) {
    const picks = parse(text).querySelectorAll('#picks li:has([data-dialog*="name="])');
    find("#monsters", HTMLElement).replaceChildren(...picks);
  }
}

/**
 * Saves the fight. It takes the place only of a file that still holds what is given as replaced.
 * @param {string} replaced
 */
async function save(replaced) {
  const fight = { name: name.value.trim(), script: script.value };
  const { status, text } = await ask("fights/save", { ...fight, replaced });
  if (status === 409) {
    const question = `There is a different fight called ${fight.name}, or its file has been edited. It reads:\n\n${text}`;
    report(question, { failed: true, label: "Replace it", act: () => save(text) });
  } else if (status === 200) {
    saved = fight;
    keepDraft();
    find("#saved", HTMLElement).replaceWith(parse(text));
    report(`Saved ${fight.name}.`);
  } else {
    report(text, { failed: true });
  }
}

/** @param {typeof saved} fight */
function open(fight) {
  if (script.value.trim() && script.value !== saved.script && !confirm("The fight in hand is not saved. Leave it?")) {
    return;
  }
  saved = fight;
  name.value = fight.name;
  script.value = fight.script;
  notice.hidden = true;
  changed();
}

/**
 * @param {HTMLElement} button
 * @param {string} fight
 */
async function bringIn(button, fight) {
  button.toggleAttribute("disabled", true); // a second click would bring a second lot
  const { status, text } = await ask("fights/bring", { name: fight });
  if (status === 200) {
    location.assign("../");
  } else {
    button.toggleAttribute("disabled", false);
    report(text, { failed: true });
  }
}

document.addEventListener("click", (event) => {
  const button = around(event, "button");
  const { line, name: fight = "", script: text = "" } = around(event, "li")?.dataset ?? {};
  if (button?.dataset.by) {
    recount(Number(line), Number(button.dataset.by));
    foes.querySelector(`[data-line="${line}"] [data-by="${button.dataset.by}"]`)?.closest("button")?.focus();
  } else if (button?.dataset.dialog) {
    const template = new URL(button.dataset.dialog, location.href).searchParams.get("name") ?? "";
    const title = template.split("_").map((word) => word.charAt(0).toUpperCase() + word.slice(1));
    addOne(`"${title.join(" ")}" as ${template}`);
  } else if (button?.matches(".bring")) {
    void bringIn(button, fight);
  } else if (button?.matches(".open")) {
    open({ name: fight, script: text });
  }
});

find("#own", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  const [title, stats] = [find("#own-name", HTMLInputElement), find("#own-stats", HTMLInputElement)];
  addOne(`"${title.value.trim()}" ${stats.value}`.trim());
});

find("#saving", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  void save(name.value.trim() === saved.name ? saved.script : "");
});

script.addEventListener("input", changed);
name.addEventListener("input", keepDraft);
search.addEventListener("input", () => void showMonsters());
party.addEventListener("change", showForecast);

const draft = JSON.parse(localStorage.getItem(draftKey) ?? "null");
if (draft) {
  [name.value, script.value, saved] = [draft.name, draft.script, draft.saved];
}
changed();
void showMonsters();
