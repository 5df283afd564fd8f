// Sound and vibration for a moment. Each is off until a [data-preference] button switches it on for this phone.

import { around, findAll } from "./dom.js";
import { changed } from "./page.js";

const NOTE_S = 0.13;
/** In hertz. @type {Record<string, number[]>} */
const TUNES = { round: [523, 659, 784, 1047], social: [1319, 1760], rule: [392, 523, 392], ruling: [330, 330] };

/** @type {Set<string>} */
const on = new Set(stored());
/** @type {AudioContext | undefined} */
let audio;

function stored() {
  try {
    return localStorage.getItem("cues")?.split(" ") ?? [];
  } catch {
    return [];
  }
}

/** @param {string} preference */
function toggle(preference) {
  if (!on.delete(preference)) on.add(preference);
  try {
    localStorage.setItem("cues", [...on].join(" "));
  } catch {
    // It lasts as long as this page.
  }
}

/** @param {AudioContext} speaker @param {number[]} tune */
function sound(speaker, tune) {
  tune.forEach((frequency, at) => {
    const start = speaker.currentTime + at * NOTE_S;
    const [note, volume] = [new OscillatorNode(speaker, { type: "triangle", frequency }), new GainNode(speaker)];
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, start + 3 * NOTE_S);
    note.connect(volume).connect(speaker.destination);
    note.start(start);
    note.stop(start + 3 * NOTE_S);
  });
}

/** @param {string} kind */
export function cue(kind) {
  if (on.has("sound") && audio) sound(audio, TUNES[kind]);
  if (on.has("vibration") && "vibrate" in navigator) navigator.vibrate(TUNES[kind].flatMap(() => [90, 40]));
}

addEventListener(
  "click",
  (event) => {
    const preference = around(event, "[data-preference]")?.dataset.preference;
    if (preference) toggle(preference);
    if (on.has("sound")) (audio ??= new AudioContext()).resume(); // A browser lets sound start only during a tap.
    if (!preference) return;
    if (on.has(preference)) cue("social");
    changed.fire();
  },
  true,
);

changed.listen(() => {
  for (const button of findAll("[data-preference]")) {
    const preference = String(button.dataset.preference);
    button.setAttribute("aria-pressed", String(on.has(preference)));
    if (preference === "vibration" && !("vibrate" in navigator)) button.remove();
  }
});
