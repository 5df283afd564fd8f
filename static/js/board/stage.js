// Plays the scenes that happen while this screen is watching, one at a time.

import { find, findAll, make, part } from "../dom.js";
import { fit } from "./fit.js";

const SHORTEST_MS = 4000;
const LONGEST_MS = 12000;
const OUT_MS = 2500;
const READING_MS_A_LETTER = 80;

const stage = make("div", { id: "stage" });
stage.setAttribute("aria-hidden", "true"); // The app already says each change to a screen reader.

let night = "";
let openedAt = 0;
/** @type {Set<string>} */
const played = new Set();
let playing = "";
let timer = 0;

const keyOf = (/** @type {HTMLElement} */ scene) => `${scene.dataset.seq} ${scene.dataset.kind}`;

function endScene() {
  clearTimeout(timer);
  playing = "";
  stage.remove();
}

/** @param {HTMLElement} scene */
function lengthOf(scene) {
  if (scene.dataset.kind === "out") return OUT_MS;
  return Math.min(LONGEST_MS, Math.max(SHORTEST_MS, READING_MS_A_LETTER * String(scene.textContent).length));
}

/** @param {HTMLElement} scene */
function play(scene) {
  const copy = /** @type {HTMLElement} */ (scene.cloneNode(true));
  playing = keyOf(scene);
  played.add(playing);
  stage.textContent = "";
  stage.append(copy);
  document.body.append(stage);
  fit(copy); // Before anything moves.
  findAll(".cascade li, .emblem .icon", copy).forEach((each, at, all) => {
    each.style.animationDelay = `${0.2 + at / all.length}s`;
  });
  copy.classList.add("in-motion");
  timer = setTimeout(endScene, lengthOf(scene));
}

/** Call it after any change to the page, which the end of a scene is too. */
export function direct() {
  const board = find("#board");
  const [showing, seq] = board ? [String(part("page").dataset.night), Number(board.dataset.seq)] : ["", 0];
  if (showing !== night || seq < openedAt) {
    [night, openedAt] = [showing, seq];
    played.clear();
  }
  // Somebody going out is old news once anything else has happened.
  const due = findAll("#scenes .scene").filter(
    (scene, at, all) => Number(scene.dataset.seq) > openedAt && (scene.dataset.kind !== "out" || at === all.length - 1),
  );
  if (playing && !due.map(keyOf).includes(playing)) endScene();
  const next = due.find((scene) => !played.has(keyOf(scene)));
  if (next && !playing) play(next);
  for (const overtaken of findAll("#scenes [data-kind=out]:not(:last-child)")) played.add(keyOf(overtaken));
}
