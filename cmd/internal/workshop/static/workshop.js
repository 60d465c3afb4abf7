// The workshop's page. A control says in data-edit or data-change what it does to the draft, and the address's # says
// which rule or form is open.

import { around, find, make, parse } from "../../web/static/dom.js";
import { update } from "../../web/static/morph.js";
import { addressOf, ask, edit, valuesOf } from "./draft.js";
import { complete, goTo, mark, replace, text } from "./editor.js";
import { dropForecast, watchForecast } from "./forecast.js";

const part = (/** @type {string} */ id) => find(`#${id}`, HTMLElement);
const words = find("#words", HTMLInputElement);
const trial = find("#trial", HTMLFormElement);
const lines = find("textarea", HTMLTextAreaElement, trial);
const undo = find("#undo", HTMLButtonElement);

/** The texts to go back to, and the one that the server has. */
const earlier = /** @type {string[]} */ ([]);
let kept = "";
let tab = "changes";
let seed = 1;
let example = "";
let scrolledTo = "";
let isTyping = false;
let isQueued = false;

/**
 * @param {string} message
 * @param {boolean} [isFailure]
 */
function tell(message, isFailure = false) {
  const notice = part("notice");
  notice.hidden = !message;
  notice.classList.toggle("told", !isFailure);
  find("p", HTMLElement, notice).textContent = message;
}

const messageOf = (/** @type {unknown} */ error) => (error instanceof Error ? error.message : String(error));

/** @type {Map<string, number>} */
const asked = new Map();

/**
 * Fills a part of the page, unless it has been asked for again meanwhile.
 * @param {string} id
 * @param {string} path
 * @param {URLSearchParams} [body]
 */
async function fill(id, path, body) {
  const turn = (asked.get(id) ?? 0) + 1;
  asked.set(id, turn);
  const html = await ask(path, body).catch((error) => make("p", messageOf(error)).outerHTML);
  if (asked.get(id) !== turn) {
    return;
  }
  const content = parse(html);
  if (!content.firstElementChild?.id || content.firstElementChild.id !== part(id).firstElementChild?.id) {
    part(id).replaceChildren(content);
    return;
  }
  // It is the same rule again, so the focus and what is being typed stay.
  update(html);
  for (const field of part(id).querySelectorAll("input, textarea")) {
    if (field !== document.activeElement) {
      const { defaultValue: value, defaultChecked: checked } = /** @type {HTMLInputElement} */ (field);
      Object.assign(field, { value, checked });
    }
  }
}

const search = () => fill("found", `search?${new URLSearchParams({ words: words.value })}`);
const opened = () => decodeURIComponent(location.hash.slice(1));

async function showRule() {
  await fill("work", `rule?${new URLSearchParams({ address: opened() })}`);
  const fresh = part("work").querySelector("fieldset")?.dataset.example;
  if (fresh && (lines.value === example || lines.value === "")) {
    lines.value = example = fresh;
  }
  const sought = words.value.trim().toLowerCase();
  const row = [...part("work").querySelectorAll("tbody th")].find((name) => sought && name.textContent?.includes(sought));
  const wanted = row ?? part("work").querySelector(`li[data-address="${CSS.escape(opened())}"]`);
  wanted?.classList.add("wanted");
  if (scrolledTo !== opened()) {
    scrolledTo = opened();
    part("work").scrollTop = 0;
    (wanted ?? part("work")).scrollIntoView({ block: wanted ? "center" : "nearest" });
  }
}

async function open() {
  const kind = /^new=(.*)/.exec(opened())?.[1];
  if (kind) {
    scrolledTo = "";
    await fill("work", `form?${new URLSearchParams({ kind })}`);
    const first = part("work").querySelector("[autofocus]");
    if (first instanceof HTMLElement) {
      first.focus();
    }
  } else if (opened()) {
    await showRule();
    if (tab === "try") {
      await preview();
    }
  }
}

/** Shows what the draft would do, in the way that is chosen. */
async function preview() {
  if (tab === "changes") {
    await fill("changes", "changes");
  } else if (tab === "try" && lines.value.trim()) {
    await fill("tried", `try?seed=${seed}`, valuesOf(trial));
  } else if (tab === "tests") {
    part("tests").textContent = "Playing the tests…";
    await fill("tests", "tests");
  }
}

let later = 0;

/** @param {import("./draft.js").State} state */
function show(state) {
  state.regions.forEach(update);
  undo.disabled = earlier.length === 0;
  if (state.text !== kept) {
    dropForecast(part("chart"));
  }
  kept = state.text;
}

async function refresh() {
  if (opened() && !opened().startsWith("new=")) {
    await showRule();
  }
  await Promise.all([preview(), search()]);
}

/**
 * Makes an edit other than typing.
 * @param {string} how
 * @param {URLSearchParams} [values]
 */
async function change(how, values = new URLSearchParams()) {
  try {
    const state = await edit(how, () => values);
    if (how !== "look" && how !== "type" && state.text !== kept) {
      earlier.push(kept);
    }
    isTyping = false;
    replace(state.text);
    show(state);
    tell(state.told);
    if (state.marks.length > 0) {
      mark(state.marks);
    }
    if (state.opens) {
      history.replaceState(null, "", `#${state.opens}`);
    }
  } catch (error) {
    tell(messageOf(error), true);
  }
  await refresh();
}

// Keys that come while the server is busy are sent together.
text.addEventListener("input", async () => {
  if (!isTyping) {
    earlier.push(kept);
    isTyping = true;
  }
  if (isQueued) {
    return;
  }
  isQueued = true;
  try {
    const state = await edit("type", () => {
      isQueued = false;
      return new URLSearchParams({ text: text.value });
    });
    show(state);
    if (state.text === text.value) {
      mark(state.marks);
      void complete();
    }
    clearTimeout(later);
    later = setTimeout(refresh, 600);
  } catch (error) {
    tell(messageOf(error), true);
  }
});

addEventListener("beforeunload", (event) => {
  if (text.value !== kept) {
    event.preventDefault();
  }
});

/** @param {string} name */
async function choose(name) {
  tab = name;
  for (const button of document.querySelectorAll("[data-tab]")) {
    const id = button.getAttribute("data-tab") ?? "";
    button.ariaPressed = String(id === name);
    part(id).hidden = id !== name;
  }
  if (name === "fight") {
    await fill("sides", "sides");
    const first = part("sides").querySelector("[name=first]");
    first?.setAttribute("value", lines.value.split("\n").filter((line) => /^(grant|give|inflict) | equips /.test(line)).join("; "));
  }
  await preview();
}

document.addEventListener("click", (event) => {
  const { edit: how, tab: name, line, column } = around(event, "button")?.dataset ?? {};
  if (how) {
    void change(how);
  } else if (name) {
    void choose(name);
  } else if (line) {
    goTo({ Line: Number(line), Column: Number(column) });
  } else if (around(event, "#notice .close")) {
    tell("");
  } else if (around(event, "#undo")) {
    void change("type", new URLSearchParams({ text: earlier.pop() ?? kept }));
  }
});

document.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && target.matches(".figure")) {
    target.select();
  }
});

document.addEventListener("change", (event) => {
  const how = around(event, "[data-change]")?.dataset.change;
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (how) {
    void change(how, new URLSearchParams({ value: field.type === "checkbox" ? String(field.checked) : field.value }));
  }
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  event.preventDefault();
  if (form.dataset.edit) {
    void change(form.dataset.edit, valuesOf(form));
  } else if (form === trial) {
    seed++;
    void preview();
  } else {
    watchForecast(addressOf(`forecast?${valuesOf(form)}`), part("chart"));
  }
});

/** @param {string} file */
const turnTo = (file) => location.assign(`?${new URLSearchParams({ file })}`);

part("files").addEventListener("change", ({ target }) => {
  const name = /** @type {HTMLSelectElement} */ (target).value || prompt("What is the new house rule called?")?.trim().replace(/(\.hcl)?$/, ".hcl");
  turnTo(name && name !== ".hcl" ? name : document.body.dataset.file ?? "");
});

part("upload").addEventListener("change", async ({ target }) => {
  const input = /** @type {HTMLInputElement} */ (target);
  const body = new FormData();
  body.set("upload", input.files?.[0] ?? "");
  input.value = ""; // or choosing the same file again, once it is mended, would do nothing
  await ask("upload", body).then((state) => turnTo(JSON.parse(state).file), (error) => tell(messageOf(error), true));
});

words.addEventListener("input", search);
words.addEventListener("keydown", async (event) => {
  if (event.key === "Enter") {
    await search();
    part("found").querySelector("a")?.click();
  }
});
addEventListener("hashchange", open);

const query = new URLSearchParams(location.search);
history.replaceState(null, "", `?${new URLSearchParams({ file: document.body.dataset.file ?? "" })}#${query.get("rule") ?? opened()}`);
await change("look");
if (query.has("with")) {
  await change("with", new URLSearchParams({ source: query.get("with") ?? "" }));
}
if (opened().startsWith("new=")) {
  await open();
}
