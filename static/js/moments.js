// The frame carries the latest moment, hidden. One that happens while this phone is watching is played, and then goes.

import { cue } from "./cues.js";
import { around, find, make, part } from "./dom.js";
import { arrived, changed, shown } from "./page.js";

const SHORTEST_MS = 2800;
const LONG = ".ruling, .rule";
const READING_MS_A_LETTER = 60;

let seen = 0;
/** @type {HTMLElement | null} */
let playing = null;
let timer = 0;
let covering = 0;

function endMoment() {
  playing?.remove();
  playing = null;
}

/** @param {HTMLElement} source */
function play(source) {
  const { kind = "", seq } = source.dataset;
  endMoment();
  playing = make("div", { className: `moment ${kind}` }, ...source.cloneNode(true).childNodes);
  playing.dataset.seq = seq;
  part("held").before(playing);
  const reading = kind === "round" ? 0 : READING_MS_A_LETTER * String(source.textContent).length;
  clearTimeout(timer);
  timer = setTimeout(endMoment, Math.max(SHORTEST_MS, reading));
  cue(kind);
}

/** On the table it takes the place of the card, so that it covers no seat. */
function cover() {
  if (!playing) return;
  const card = find("#play .prompt")?.getBoundingClientRect();
  playing.style.cssText = "";
  if (!card || card.top < 0) return;
  Object.assign(playing.style, { left: `${card.left}px`, width: `${card.width}px`, minHeight: `${card.height}px` });
  playing.style.top = `${Math.max(0, card.bottom - playing.offsetHeight)}px`;
}

changed.listen(() => {
  const source = find("#moment");
  if (source && Number(source.dataset.seq) > seen) play(source);
  seen = shown.seq;
  cancelAnimationFrame(covering); // Measuring lays out the page, so it is done once for all the changes in a frame.
  if (playing) covering = requestAnimationFrame(cover);
});

arrived.listen(() => (seen = shown.seq));

// A long one gets out of the way of somebody who has moved on.
addEventListener("click", (event) => around(event, "a, button") && playing?.matches(LONG) && endMoment(), true);
