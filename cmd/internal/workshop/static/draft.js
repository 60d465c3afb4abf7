// The draft as the server has it. Requests go one at a time, so that each knows of the one before.

/**
 * @typedef {{Line: number, Column: number}} Position
 * @typedef {{Start: Position, End: Position}} Range
 * @typedef {{Severity: string, At: Range}} Mark
 * @typedef {{file: string, text: string, revision: string, marks: Mark[], regions: string[], opens: string, told: string}} State
 */

let revision = "";

/** @type {Promise<unknown>} */
let last = Promise.resolve();

/**
 * Gives the whole address of one of the workshop's paths, for this page's file.
 * @param {string} path
 */
export function addressOf(path) {
  const address = new URL(path, location.href);
  address.searchParams.set("file", document.body.dataset.file ?? "");
  return address.href;
}

/**
 * Fetches some text, or throws an error that is fit to show.
 * @param {string} path
 * @param {URLSearchParams | FormData} [body]
 */
export async function ask(path, body) {
  const response = await fetch(addressOf(path), body && { method: "POST", body }).catch(() => null);
  if (!response?.ok) {
    throw new Error((await response?.text()) ?? "The table cannot be reached, so your last change is not kept yet.");
  }
  return response.text();
}

/**
 * Changes the draft. The values are asked for when its turn comes.
 * @param {string} how
 * @param {() => URLSearchParams} values
 * @returns {Promise<State>}
 */
export function edit(how, values) {
  const next = last.then(async () => {
    const body = values();
    body.set("revision", revision);
    /** @type {State} */
    const state = JSON.parse(await ask(`edit/${how}`, body));
    revision = state.revision;
    return state;
  });
  last = next.catch(() => null);
  return next;
}

/**
 * Gives a form's values.
 * @param {HTMLFormElement} form
 */
export const valuesOf = (form) => new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
