// Going along when the table plays again. A phone that has been to the next night may come back and read this one.

import { find } from "./dom.js";
import { go } from "./navigation.js";
import { arrived, changed, page } from "./page.js";
import { waitingTaps } from "./shelf.js";

const KEY = `visited ${document.body.dataset.root}`;
const REMEMBERED = 20;

/** The address of the next night, once the stream has given it. */
let next = "";
let visited = storedVisits();

/** @returns {string[]} */
function storedVisits() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {string} night */
function remember(night) {
  visited = [...new Set([night, ...visited, ...storedVisits()])].slice(0, REMEMBERED);
  try {
    localStorage.setItem(KEY, JSON.stringify(visited));
  } catch {
    // Where storage is blocked, it is remembered until the page is loaded again.
  }
}

function moveOn() {
  const { night, address = "" } = page();
  const isStartingIt = find("form.htmx-request"); // The reply to Play again takes the host there.
  if (!next || isStartingIt || waitingTaps().some((tap) => tap.night === night)) return;
  const [isBigScreen, isNew] = [address.startsWith(`${night}/board`), !visited.includes(next)];
  next = "";
  if (isBigScreen) location.reload(); // The server sends it on.
  else if (isNew) go(`${night}/next`);
}

/** The stream says where this night leads after every change, if it leads anywhere. @param {string} address */
export function leadsTo(address) {
  next = address;
  moveOn();
}

changed.listen(moveOn);

arrived.listen(() => {
  const { night } = page();
  next = "";
  if (night) remember(night);
});
