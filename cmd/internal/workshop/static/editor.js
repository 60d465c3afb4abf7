// The text of the file: its marks, and completion.

import { around, find, make } from "../../web/static/dom.js";
import { ask } from "./draft.js";

/**
 * @typedef {import("./draft.js").Position} Position
 * @typedef {{Label: string, Detail: string, Doc: string, At: import("./draft.js").Range, Snippet: string, More: boolean}} Completion
 */

export const text = find("#text", HTMLTextAreaElement);
const marks = find("#marks", HTMLElement);
const offers = find("#offers", HTMLElement);

/** @type {Completion[]} */
let offered = [];
let chosen = 0;

/**
 * Columns count characters, and offsets count UTF-16 units.
 * @param {Position} position
 */
function offsetOf({ Line, Column }) {
  const lines = text.value.split("\n");
  const before = lines.slice(0, Line - 1).reduce((length, line) => length + line.length + 1, 0);
  return Math.min(text.value.length, before + [...(lines[Line - 1] ?? "")].slice(0, Column - 1).join("").length);
}

/**
 * Draws some stretches behind the text, and gives their elements.
 * @param {{from: number, to: number, kind: string}[]} stretches
 */
function paint(stretches) {
  let done = 0;
  marks.replaceChildren();
  for (const { from, to, kind } of stretches.sort((a, b) => a.from - b.from)) {
    if (from >= done) {
      const span = make("span", text.value.slice(from, to));
      span.className = kind;
      marks.append(text.value.slice(done, from), span);
      done = to;
    }
  }
  marks.append(`${text.value.slice(done)}\n`);
  marks.scrollTop = text.scrollTop;
}

/**
 * Marks the mistakes. An empty one takes the character before it.
 * @param {import("./draft.js").Mark[]} mistakes
 */
export function mark(mistakes) {
  paint(mistakes.map(({ Severity, At }) => {
    const to = offsetOf(At.End);
    return { from: Math.max(0, Math.min(offsetOf(At.Start), to - 1)), to, kind: Severity };
  }));
}

/**
 * Puts in another text, and brings what is new in it into view.
 * @param {string} fresh
 */
export function replace(fresh) {
  const old = text.value;
  let [from, kept] = [0, 0];
  while (from < old.length && old[from] === fresh[from]) {
    from++;
  }
  while (from + kept < Math.min(old.length, fresh.length) && old.at(-1 - kept) === fresh.at(-1 - kept)) {
    kept++;
  }
  text.value = fresh;
  paint(old ? [{ from, to: fresh.length - kept, kind: "fresh" }] : []);
  text.scrollTop = (marks.querySelector("span")?.offsetTop ?? 0) - text.clientHeight / 3;
}

/** @param {Position} position */
export function goTo(position) {
  text.setSelectionRange(offsetOf(position), offsetOf(position));
  text.focus();
}

/** How far down the editor the caret's line ends. */
function caretBottom() {
  const copy = /** @type {HTMLElement} */ (marks.cloneNode());
  const caret = make("span", "|");
  copy.append(text.value.slice(0, text.selectionStart), caret);
  marks.after(copy);
  const bottom = caret.offsetTop + caret.offsetHeight - text.scrollTop;
  copy.remove();
  return bottom;
}

/** @param {Completion[]} list */
function offer(list) {
  [offered, chosen] = [list, 0];
  offers.hidden = list.length === 0;
  offers.replaceChildren(...list.map(({ Label, Detail, Doc }, i) => {
    const item = make("li", Label);
    item.append(make("small", Doc || Detail));
    Object.assign(item, { role: "option", ariaSelected: String(i === 0), value: i });
    return item;
  }));
  if (list.length > 0) {
    const bottom = caretBottom();
    const fits = bottom + offers.offsetHeight < text.clientHeight;
    offers.style.top = `${fits ? bottom + 4 : bottom - offers.offsetHeight - 24}px`;
  }
}

let wanted = false;

/** Offers what could finish the word at the caret. The server must have the text. */
export async function complete() {
  const [value, caret, isAskedFor] = [text.value, text.selectionStart, wanted];
  const lines = value.slice(0, caret).split("\n");
  const line = lines.at(-1) ?? "";
  wanted = false;
  if (!isAskedFor && !/[\p{L}_."]$/u.test(line)) {
    return;
  }
  /** @type {Completion[]} */
  const all = JSON.parse(await ask(`complete?line=${lines.length}&column=${[...line].length + 1}`).catch(() => "[]"));
  if (text.value === value && text.selectionStart === caret && document.activeElement === text) {
    offer(all.filter(({ Label, At }) => {
      const typed = value.slice(offsetOf(At.Start), caret).replace(/^"/, "").toLowerCase();
      return Label.toLowerCase().startsWith(typed) && Label !== typed;
    }).slice(0, 50));
  }
}

/**
 * Writes a completion, with its first stop selected.
 * @param {Completion | undefined} completion
 */
function take(completion) {
  if (!completion) {
    return;
  }
  const from = offsetOf(completion.At.Start);
  const indent = /^[ \t]*/.exec(text.value.slice(text.value.lastIndexOf("\n", from - 1) + 1))?.[0] ?? "";
  const snippet = completion.Snippet.replaceAll("\t", "  ").replaceAll("\n", `\n${indent}`);
  const stops = /\\(.)|\$\d+|\$\{\d+:([^}]*)\}/g;
  const plain = (/** @type {string} */ part) => part.replace(stops, "$1$2");
  const first = /\$1|\$\{1:([^}]*)\}/.exec(snippet) ?? /\$0/.exec(snippet);
  const start = from + plain(snippet.slice(0, first?.index)).length;
  text.setRangeText(plain(snippet), from, offsetOf(completion.At.End));
  text.setSelectionRange(start, start + (first?.[1]?.length ?? 0));
  text.dispatchEvent(new Event("input"));
  wanted = completion.More;
}

text.addEventListener("scroll", () => {
  marks.scrollTop = text.scrollTop;
});
text.addEventListener("input", () => {
  offer([]);
  paint([]);
});
text.addEventListener("blur", () => offer([]));
text.addEventListener("click", () => offer([]));
offers.addEventListener("mousedown", (event) => {
  event.preventDefault(); // which keeps the focus in the text
  const item = around(event, "li");
  take(item instanceof HTMLLIElement ? offered[item.value] : undefined);
});
text.addEventListener("keydown", (event) => {
  if (event.key === " " && event.ctrlKey) {
    wanted = true;
    void complete();
  } else if (offered.length === 0) {
    return;
  } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
    chosen = (chosen + (event.key === "ArrowDown" ? 1 : offered.length - 1)) % offered.length;
    [...offers.children].forEach((item, i) => item.setAttribute("aria-selected", String(i === chosen)));
    offers.children[chosen]?.scrollIntoView({ block: "nearest" });
  } else if (event.key === "Tab" || (event.key === "Enter" && chosen > 0)) {
    take(offered[chosen]);
  } else {
    offer([]);
    return;
  }
  event.preventDefault();
});
