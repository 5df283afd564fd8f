// A browser writes localStorage to the disk late. Once it has been killed, taps that were saved can be back on the
// shelf of static/js/shelf.js, and would show twice until Python had started.

/** One that was cancelled stays, since it has yet to be undone. @param {string[]} saved Their ids. */
export function clearFromShelf(saved) {
  try {
    for (const [key, json] of Object.entries(localStorage)) {
      const tap = key.startsWith("tap ") && JSON.parse(json);
      if (tap && saved.includes(tap.id) && !tap.cancelled) localStorage.removeItem(key);
    }
  } catch {
    // Storage is blocked, so nothing is on the shelf.
  }
}
