// Marks the table with its mode and with the taps that wait. The words and the forms all come from parts/seats.html.

import { endHold, isHolding, placeSeats, startHold } from "./chairs.js";
import { around, find, findAll, part, swallow } from "./dom.js";
import { markAttribute, markText } from "./marks.js";
import { modeOf, switchTo } from "./modes.js";
import { toast } from "./notices.js";
import { discard } from "./outbox.js";
import { arrived, changed, link } from "./page.js";
import { isScripted } from "./plain.js";
import { buttonId, progressOf } from "./progress.js";
import { nameOf, unsavedTaps } from "./shelf.js";

/** How many rounds had been played when the table was last marked. @type {number | undefined} */
let lastPlayed;
/** How many the heading has owned up to. It waits for a round that will soon be saved, but never steps back. */
let announced = 0;

/** @param {string} words @param {Record<string, string | undefined>} values */
const filled = (words, values) => words.replace(/\{(\w+)\}/g, (_, key) => values[key] ?? "");

/** @param {string | number | undefined} place */
const ordinal = (place) => find("#play")?.dataset.ordinals?.split(" ")[Number(place) - 1];

/** @param {HTMLElement} play @param {Progress} progress */
function question(play, { out }) {
  if (modeOf(play) === "drinks") return "drink";
  if (modeOf(play) === "table" && !("endsOnly" in play.dataset)) return "finish";
  return out ? "last" : "first";
}

/** @param {DOMStringMap} seat @param {string} asks @param {Progress} progress */
function formFor({ state, unit, place }, asks, { ahead, out }) {
  if (state === "sitting out") return "return";
  if (asks === "drink" && unit) return unit;
  const mayBeLast = asks === "last" && Number(place) > out; // Fallen or demoted.
  if (place && !isHolding() && !mayBeLast) return "place";
  return state === "waiting" && !ahead ? "wait" : asks;
}

/** @param {HTMLElement} seat @param {string} asks @param {Progress} progress */
function markSeat(seat, asks, progress) {
  const place = (isHolding() ? progress.ended : progress.places).get(buttonId(seat));
  markAttribute(seat, "data-place", place ?? null);
  const onReturn = progress.returning.get(buttonId(seat));
  if (onReturn) {
    markAttribute(seat, "data-state", onReturn);
    markText(find("small", seat), String(part("return").dataset[onReturn]));
  }
  const button = find("button", seat);
  if (!(button instanceof HTMLButtonElement)) return;
  const form = part(formFor(seat.dataset, asks, progress));
  const { label = "", what = "", takes } = form.dataset;
  const words = { name: seat.dataset.name, place: ordinal(place) };
  const isDrink = form.id === seat.dataset.unit;
  markAttribute(button, "form", form.id);
  markAttribute(button, "name", isDrink ? "players" : "player");
  markAttribute(button, "aria-label", filled(label, words));
  markAttribute(button, "data-what", filled(what, words));
  markAttribute(button, "data-repeats", isDrink ? "" : null);
  markAttribute(button, "data-counts", isDrink ? `[data-total="${button.value}"]` : null);
  markAttribute(button, "aria-disabled", takes && isHolding() ? "true" : null);
}

/** @param {HTMLElement} play @param {Progress} progress */
function markForms(play, { played, ahead, out }) {
  for (const form of findAll("form[data-takes]", play)) markAttribute(form, "data-played", String(played));
  markAttribute(find("#finish [name=place]"), "value", String(out + 1));
  // The server cannot ask a phone that it cannot reach whether a tap was a slip, and the hold has caught those.
  if (ahead || link.isDown) markAttribute(find("#finish [name=sure]"), "value", "1");
  for (const round of ahead ? findAll("form[data-label] [name=round]", play) : []) {
    markAttribute(round, "value", `${round.getAttribute("value")}+${ahead}`);
  }
}

/** @param {HTMLElement} play @param {string} asks @param {Progress} progress */
function markWords(play, asks, { played, ahead, out, left }) {
  const says = JSON.parse(String(play.dataset.says));
  const about = asks === "drink" || !isHolding() ? asks : "held";
  markText(find("#question"), filled(says[about][0], { place: ordinal(out + 1) }));
  markText(find("#advice"), says[about === "finish" && ahead ? "ahead" : about][1]);
  markText(find("#holding"), String(left + 1));
  if (!isHolding() || link.isDown) announced = played;
  const unsaved = announced - Number(play.dataset.played);
  if (unsaved > 0) markText(find("h1"), `Round ${Number(play.dataset.number) + unsaved}`);
}

/** @param {HTMLElement} play @param {Progress} progress */
function markMode(play, { ahead, out }) {
  const mode = modeOf(play);
  const tab = mode === "drinks" ? mode : "table";
  const phase = ahead ? "ahead" : out ? "play" : "deal";
  markAttribute(play, "data-mode", mode);
  markAttribute(play, "data-phase", phase);
  markAttribute(play, "data-held", isHolding() ? "" : null);
  markAttribute(part("page"), "class", part("page").className.replace(/\bon-\S+/, `on-${mode}`));
  for (const each of findAll(".tabs [data-mode]")) {
    markAttribute(each, "aria-current", each.dataset.mode === tab ? "true" : null);
  }
}

/** @param {HTMLElement} play @param {number} played */
function followRounds(play, played) {
  if (lastPlayed !== undefined && played < lastPlayed) endHold();
  if (lastPlayed !== undefined && played > lastPlayed) {
    startHold();
    if (modeOf(play) === "lost-track") switchTo("table", "replace");
  }
  lastPlayed = played;
}

changed.listen(() => {
  const play = find("#play");
  if (!play || !isScripted()) return;
  const progress = progressOf(play);
  followRounds(play, progress.played);
  const asks = question(play, progress);
  markMode(play, progress);
  markWords(play, asks, progress);
  markForms(play, progress);
  for (const seat of findAll(".seat", play)) markSeat(seat, asks, progress);
  placeSeats();
});

arrived.listen(() => (lastPlayed = undefined));

/** @param {DOMStringMap} seat */
function confirm({ name, place }) {
  toast(ordinal(place) ? `Yes, ${name} was ${ordinal(place)}. That needs no tap.` : "Yes, that round is over.");
}

// The server knows nothing of a place that is still waiting, so all that can be done with one is to take it back.
addEventListener(
  "click",
  (event) => {
    const button = around(event, "#play .seat button");
    if (!(button instanceof HTMLButtonElement) || !isScripted()) return;
    if (isHolding() && button.form?.dataset.takes) return confirm(button.parentElement?.dataset ?? {});
    const tap = unsavedTaps().find((each) => each.button === button.id && each.finish?.played === lastPlayed);
    if (!tap || button.form?.id !== "place") return;
    swallow(event);
    toast(`Still waiting to save ${nameOf(tap)}.`, [{ label: "Not out yet", act: () => discard(tap) }]);
  },
  true,
);
