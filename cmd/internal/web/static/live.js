// Keeping the page live. Each new connection is sent the whole table, so catching up is only connecting again.

import { find } from "./dom.js";
import { update } from "./morph.js";
import { addressOf } from "./server.js";

/** The server speaks at least every 5 seconds. */
const longestSilence = 12_000;

/**
 * @param {() => void} changed is called after each part of the page is updated
 * @returns {() => void} connects again, for when the page's address has changed
 */
export function keepLive(changed) {
  const offline = find("#offline", HTMLElement);
  /** @type {EventSource | undefined} */
  let stream;
  let timer = 0;

  /** @param {number} delay */
  function connectAfter(delay) {
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      offline.hidden = false;
      connect();
    }, delay);
  }

  function connect() {
    stream?.close();
    // A browser allows only six connections to one server, so a tab that is out of sight gives up its own.
    if (document.hidden) {
      clearTimeout(timer);
      return;
    }
    stream = new EventSource(addressOf("events"));
    connectAfter(longestSilence);
    stream.addEventListener("hello", (event) => {
      if (document.body.dataset.run !== event.data) {
        document.body.dataset.run = event.data;
        document.dispatchEvent(new Event("reopened"));
      }
      offline.hidden = true;
      connectAfter(longestSilence);
    });
    stream.addEventListener("region", (event) => {
      update(JSON.parse(event.data));
      changed();
    });
    stream.addEventListener("error", () => {
      stream?.close();
      offline.hidden = false;
      connectAfter(1000);
    });
  }

  document.addEventListener("visibilitychange", connect);
  window.addEventListener("online", connect);
  connect();
  return connect;
}

let lastActing = "";

/** Scrolls to whoever is acting, when that changes. Where the whole page would move under the reader, it does not. */
export function followTurn() {
  const acting = document.querySelector(".card.acting");
  const scrollsApart = document.documentElement.scrollHeight <= innerHeight;
  if (acting && acting.id !== lastActing && scrollsApart) {
    acting.scrollIntoView({ block: "nearest" });
  }
  lastActing = acting?.id ?? "";
}
