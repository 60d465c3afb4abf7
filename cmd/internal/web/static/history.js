// The lines typed at the prompt, in this browser and on earlier evenings.

const most = 500;

/** @type {string[]} */
let lines = [];
try {
  lines = JSON.parse(localStorage.getItem("history") ?? "[]");
} catch {
  // A browser that stores nothing still has this evening's.
}

let place = lines.length;
/** What had been typed before going back. Only lines that start with it are recalled. */
let start = "";

/** @param {string} line */
export function remember(line) {
  lines = [...lines.filter((other) => other !== line), line].slice(-most);
  leaveHistory();
  try {
    localStorage.setItem("history", JSON.stringify(lines));
  } catch {
    // As above.
  }
}

export function leaveHistory() {
  place = lines.length;
}

/**
 * Gives the line before or after the one last recalled.
 * @param {-1 | 1} way
 * @param {string} typed
 */
export function recall(way, typed) {
  if (place === lines.length) {
    start = typed;
  }
  for (let at = place + way; at >= 0 && at <= lines.length; at += way) {
    const line = lines[at] ?? start;
    if (line.startsWith(start)) {
      place = at;
      return line;
    }
  }
  return typed;
}
