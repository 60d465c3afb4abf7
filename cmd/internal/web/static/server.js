// Talking to the server.

/**
 * What became of a request.
 * @typedef {{line?: string, error?: string, suggestions?: string[], previews?: string[], force?: string, words?: string, download?: string}} Outcome
 */

const attempts = 4;

/**
 * Gives the whole address of a path, with the character that a player has picked.
 * @param {string} path
 */
export function addressOf(path) {
  const address = new URL(path, location.href);
  const playing = new URLSearchParams(location.search).get("as");
  if (playing) {
    address.searchParams.set("as", playing);
  }
  return address;
}

/**
 * Fetches some text, or throws an error that is fit to show.
 * @param {string} path
 */
export async function get(path) {
  const response = await fetch(addressOf(path)).catch(() => null);
  if (!response?.ok) {
    throw new Error((await response?.text()) ?? "The table cannot be reached.");
  }
  return response.text();
}

/**
 * Asks for a change. If the answer is lost it asks again under the same key, so the change still happens once.
 * @param {string} path
 * @param {URLSearchParams | FormData} [body]
 * @returns {Promise<Outcome>}
 */
export async function post(path, body) {
  const key = `${document.body.dataset.run} ${crypto.getRandomValues(new Uint32Array(4)).join("-")}`;
  for (let attempt = 1; attempt <= attempts; attempt++) {
    try {
      const response = await fetch(addressOf(path), { method: "POST", body, headers: { "Idempotency-Key": key } });
      return response.ok ? await response.json() : { error: await response.text() };
    } catch {
      await new Promise((wake) => setTimeout(wake, 400 * attempt));
    }
  }
  return { error: "The table cannot be reached. Once it is back, look whether this happened before you send it again." };
}
