// Nothing moves under a finger. When a round ends the seats hold where they are, and then glide to their new chairs.

import { find, findAll, part } from "./dom.js";
import { markAttribute } from "./marks.js";
import { arrived, changed } from "./page.js";

const HOLD_MS = 2400;
const GLIDE = { duration: 500, easing: "cubic-bezier(.5, 0, .2, 1)" };
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Where the ring and each seat were last drawn, by id. @type {Map<string, DOMStringMap>} */
let drawn = new Map();
/** @type {Animation | null} */
let hold = null;

export const isHolding = () => hold !== null;

export function endHold() {
  hold?.cancel();
  hold = null;
}

export function startHold() {
  endHold();
  hold = part("screen").animate(null, { id: "hold", duration: HOLD_MS });
  hold.onfinish = () => {
    hold = null;
    changed.fire();
    // A big table scrolls, and the next deal is at its top.
    if (!find("#play[data-mode=table][data-phase=deal]")) return;
    scrollTo({ top: 0, behavior: stillness.matches ? "auto" : "smooth" });
  };
}

/** @param {HTMLElement[]} seats @param {Map<string, DOMStringMap>} chairs */
function put(seats, chairs) {
  for (const seat of seats) {
    const { row = "1", side = "none" } = chairs.get(seat.id) ?? {};
    markAttribute(seat, "data-row", row);
    if (seat.dataset.side) markAttribute(seat, "data-side", side);
  }
}

/** @param {HTMLElement[]} seats @param {Map<string, DOMStringMap>} chairs */
function glide(seats, chairs) {
  put(seats, drawn);
  const starts = seats.map((seat) => seat.getBoundingClientRect());
  put(seats, chairs);
  const ends = seats.map((seat) => seat.getBoundingClientRect());
  seats.forEach((seat, at) => {
    if (!seat.dataset.side || !drawn.has(seat.id)) return;
    const from = `translate(${starts[at].x - ends[at].x}px, ${starts[at].y - ends[at].y}px)`;
    seat.animate({ transform: [from, "none"] }, GLIDE);
  });
}

export function placeSeats() {
  const seats = findAll("#ring, #ring .seat");
  if (hold) return put(seats, drawn);
  const chairs = new Map(seats.map(({ id, dataset: { row, side } }) => [id, { row, side }]));
  const hasMoved = (/** @type {HTMLElement} */ { id }) =>
    drawn.has(id) && JSON.stringify(drawn.get(id)) !== JSON.stringify(chairs.get(id));
  if (!stillness.matches && seats.some(hasMoved)) glide(seats, chairs);
  drawn = chairs;
}

arrived.listen(() => {
  endHold();
  drawn = new Map();
});
