// The ways to go on with a half-typed line, listed over the prompt as it is typed.

import { around, find, make } from "./dom.js";
import { get } from "./server.js";

const line = find("#line", HTMLInputElement);
const list = find("#completions", HTMLElement);

/** @type {string[]} */
let completions = [];
/** The one that Tab has put on the line, or -1. */
let taken = -1;
/** Settles when the list is that of the line as it now is. */
let arrival = Promise.resolve();

/**
 * Lists only the words in which the completions differ from what was typed.
 * @param {string[]} lines
 */
export function showCompletions(lines) {
  completions = lines;
  taken = -1;
  let head = line.value.slice(0, line.value.lastIndexOf(" ") + 1);
  while (lines.some((whole) => !whole.startsWith(head))) {
    head = head.slice(0, head.slice(0, -1).lastIndexOf(" ") + 1);
  }
  list.replaceChildren(...lines.map((whole, at) => {
    const option = make("span", whole.slice(head.length).trim());
    option.id = `completion-${at}`;
    option.setAttribute("role", "option");
    return option;
  }));
  list.hidden = lines.length === 0;
  line.setAttribute("aria-expanded", String(!list.hidden));
  line.removeAttribute("aria-activedescendant");
}

async function fetchCompletions() {
  const typed = line.value;
  const found = typed.trim() ? await get(`complete?${new URLSearchParams({ line: typed })}`).catch(() => "[]") : "[]";
  if (typed === line.value) {
    showCompletions(JSON.parse(found));
  }
}

/** @param {number} at */
function take(at) {
  line.value = completions[at] ?? line.value;
  arrival = fetchCompletions();
}

/** Takes the only completion, or puts each of several on the line in turn. */
export async function complete() {
  await arrival;
  if (completions.length === 1) {
    take(0);
  } else if (completions.length > 1) {
    taken = (taken + 1) % completions.length;
    line.value = completions[taken] ?? "";
    line.setAttribute("aria-activedescendant", `completion-${taken}`);
    [...list.children].forEach((option, at) => option.setAttribute("aria-selected", String(at === taken)));
    list.children[taken]?.scrollIntoView({ block: "nearest" });
  }
}

line.addEventListener("input", () => {
  arrival = fetchCompletions();
});

// Pressing, unlike clicking, can be kept from taking the focus off the line.
list.addEventListener("mousedown", (event) => {
  const option = around(event, "[role=option]");
  event.preventDefault();
  if (option) {
    take([...list.children].indexOf(option));
  }
});
