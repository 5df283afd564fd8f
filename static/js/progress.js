// How far play has got, counting the taps that are not saved yet. The server says how many taps end this round,
// how many end a later one, and who takes the lowest place unless they are first, so this only counts.

import { find, findAll } from "./dom.js";
import { field, unsavedTaps } from "./shelf.js";

/** @param {HTMLElement} seat */
export const buttonId = (seat) => find("button", seat)?.id ?? seat.id;

/** @param {HTMLElement} play @param {"place" | "was"} which @returns {Places} */
function placesShown(play, which) {
  const placed = findAll(`.seat[data-${which}]`, play);
  return new Map(placed.map((seat) => [buttonId(seat), String(seat.dataset[which])]));
}

/** @param {HTMLElement} play @returns {Progress} */
export function progressOf(play) {
  const saved = Number(play.dataset.played);
  let [out, left] = [Number(play.dataset.out), Number(play.dataset.left)];
  let [played, places, ended] = [saved, placesShown(play, "place"), placesShown(play, "was")];
  let { mayFall = "" } = play.dataset;
  /** @type {Progress["returning"]} */
  const returning = new Map();
  for (const tap of unsavedTaps()) {
    const { held, frees, finish, button = "" } = tap;
    if (held) continue;
    if (field(tap, "do") === "BringBack" && !returning.has(button)) {
      const isInTime = "seatsAtOnce" in play.dataset && played === saved && !out;
      returning.set(button, isInTime ? "playing" : "waiting");
      if (isInTime) left++;
    }
    if (frees && played === saved && places.delete(frees)) {
      [out, left] = [out - 1, left + 1];
      if (!out && places.delete(mayFall)) left++;
    }
    if (finish?.played !== played) continue;
    const isLast = finish.takes === "last";
    if (!isLast && places.has(button)) continue;
    if (!out && mayFall && mayFall !== button) {
      places.set(mayFall, String(left + 1));
      left--;
    }
    if (!places.has(button)) places.set(button, String(isLast ? out + left + 1 : out + 1));
    [out, left] = [out + 1, isLast ? 0 : left - 1];
    if (left > 0) continue;
    const [winner = ""] = [...places].find(([, place]) => place === "1") ?? [];
    mayFall = "winnersMayFall" in play.dataset ? winner : "";
    [played, places, ended] = [played + 1, new Map(), places];
    [out, left] = [0, Number(play.dataset.tapsARound) + returning.size];
  }
  return { played, ahead: played - saved, out, left, places, ended, returning };
}
