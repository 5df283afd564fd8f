// Keeps the running night's table up to date in storage, for worker.js to show when the server does not answer. It is
// dropped when its night ends, when this phone is put out of it, and when the server is upgraded.

import { ask } from "../ask.js";
import { find, findAll, part } from "../dom.js";
import { copyOfPage } from "../homeward.js";
import { unmark } from "../marks.js";
import { modeAt, switchTo } from "../modes.js";
import { arrived, changed, link, page, shown } from "../page.js";
import { dropTable, keepTable, keptTable } from "./kept.js";

const AT_TABLE_MS = 150; // The tap is drawn first.
const ELSEWHERE_MS = 4000; // On any other screen the table takes a request.

const { root = "", worker = "" } = document.body.dataset;
const { version = "" } = page();

/** This document with nothing of the moment in it, to put a table into. */
const shell = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
shell.removeAttribute("class");
shell.dataset.kept = "";
find("title", shell)?.replaceChildren("Scorekeeper");
for (const notice of findAll(".notices > *", shell)) notice.replaceChildren();

/** @param {HTMLElement} table */
function keep(table) {
  table.removeAttribute("data-drawn"); // This phone's role may have changed by then, so the stream draws it again.
  find("#page", shell)?.replaceWith(table);
  find("#csrf-token", shell)?.replaceWith(part("csrf-token").cloneNode());
  const files = findAll("head script[src^='/'], link[rel=stylesheet][href^='/']", shell);
  const addresses = files.map((file) => file.getAttribute("src") ?? String(file.getAttribute("href")));
  const about = { Night: String(table.dataset.night), Version: version };
  return keepTable(root, `<!DOCTYPE html>${shell.outerHTML}`, addresses, about);
}

/** @param {string | undefined} night */
async function drop(night) {
  if ((await keptTable(root))?.headers.get("Night") === night) await dropTable(root);
}

/** @param {string} night */
async function keepFromServer(night) {
  const answer = await ask(night, { headers: { "HX-Boosted": "true" } });
  if (!answer || answer.status >= 500) throw new Error("The server did not answer.");
  const table = find("#page", new DOMParser().parseFromString(answer.text, "text/html"));
  const isUsable = table && find("#play", table) && table.dataset.version === version;
  await (isUsable ? keep(table) : drop(night));
}

function keepWhatShows() {
  unmark();
  const table = copyOfPage();
  changed.fire();
  return keep(table);
}

async function checkWhatIsKept() {
  const about = (await keptTable(root))?.headers;
  if (!about) return;
  if (about.get("Version") !== version) await dropTable(root);
  else if (about.get("Night") !== page().night) await keepFromServer(String(about.get("Night")));
}

const moment = () => `${page().night} ${shown.seq}`;
let keptAt = "";
let timer = 0;
let work = Promise.resolve();

/** Where storage is blocked or full, the app carries on as it does over plain HTTP. @param {() => Promise<void>} job */
function inTurn(job) {
  work = work.then(job).catch(() => undefined);
}

function isDue() {
  const isWithinReach = find("#play") || !link.isDown;
  return page().night && moment() !== keptAt && isWithinReach && !find("#page.on-board");
}

async function update() {
  const { night } = page();
  const now = moment();
  try {
    if (!night || !isDue()) return;
    await (find("#play") ? keepWhatShows() : keepFromServer(night));
    keptAt = now;
  } finally {
    timer = 0;
  }
  schedule();
}

function schedule() {
  if (!timer && isDue()) timer = setTimeout(() => inTurn(update), find("#play") ? AT_TABLE_MS : ELSEWHERE_MS);
}

function onArrival() {
  clearTimeout(timer);
  timer = 0;
  inTurn(checkWhatIsKept);
  schedule();
}

// The worker answers with the table whichever screen was asked for.
if ("kept" in document.documentElement.dataset) {
  keptAt = moment();
  switchTo(modeAt(location.pathname) ?? "table", "replace");
  changed.fire();
}

if ("serviceWorker" in navigator) {
  navigator.serviceWorker.register(worker, { scope: `${root}/`, updateViaCache: "all" }).catch(() => undefined);
  arrived.listen(() => {
    if (find("#play") || !page().night) keptAt = ""; // This phone may have joined again, or in another role.
    onArrival();
  });
  changed.listen(schedule);
  onArrival();
}
