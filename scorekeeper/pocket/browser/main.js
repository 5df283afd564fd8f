// The start page: download the app on a first visit, move to a new build between nights, and open the app.

import "./home.js";
import { clearFromShelf } from "./answered.js";
import { connect } from "./bridge.js";
import { cacheOf, wholeBuilds } from "./builds.js";
import { download } from "./download.js";
import { saveIfFile } from "./files.js";
import { takeUp } from "./posted.js";
import { show } from "./show.js";
import { addressOf, named, SITE } from "./site.js";
import { dropScreens, erase, storedRevision, storedScreens } from "./storage.js";

const CHECK_FOR_UPDATES_MS = 3600000;
const startPage = document.body;
const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (startPage.querySelector(`#${id}`));
const say = (/** @type {string} */ text) => (part("opening").textContent = text);
const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);

let hasStopped = false;

/** @param {string} text */
function stop(text) {
  hasStopped = true;
  document.body = startPage;
  say(text);
  part("progress").hidden = part("amount").hidden = true;
  Object.assign(part("again"), { hidden: false, onclick: () => location.reload() });
}

/** @param {unknown} reason Of a Python traceback, the last line is shown. */
function broken(reason) {
  console.error(reason);
  const [, kind = "", cause] = String(reason).trim().match(/(?:([\w.]+): )?(.*)$/) ?? [];
  part("afresh").hidden = !kind.endsWith(".Damaged");
  part("erase").onclick = () => erase().then(() => location.replace(SITE), broken);
  stop(`Scorekeeper has stopped. ${cause}`);
  storedRevision().then(
    (revision) => (part("rescue").hidden = !revision),
    () => {},
  );
  if (canRun()) lookForUpdate(); // A later build may be the cure.
}

const canRun = () => "serviceWorker" in navigator && ["DecompressionStream", "WebAssembly"].every((is) => is in window);

/** A reload would count as one in `isOpening`, and only a reload loads an address that has a fragment. */
const openAgain = () => (isOpening() && !location.hash ? location.replace(location.href) : location.reload());

async function install() {
  await navigator.serviceWorker.register(new URL("service-worker.js", SITE));
  if (!(await wholeBuilds()).length) {
    say("Downloading, so that it works with no signal.");
    await download((value, max) => {
      Object.assign(part("progress"), { value, max });
      part("amount").textContent = `${megabytes(value)} of ${megabytes(max)} MB`;
    });
  }
  await navigator.serviceWorker.ready;
  openAgain();
}

/** @param {unknown} error */
function notInstalled(error) {
  console.warn(error);
  if (error instanceof DOMException && error.name === "QuotaExceededError") {
    stop("This phone’s storage is full. Scorekeeper needs about 40 MB. Free some space, and try again.");
  } else {
    stop("The download did not finish. Check the connection, and try again. What has arrived is kept.");
  }
}

/** Resolves to whether the next build has taken over. It never does under another tab. @param {Build} inUse */
async function retire(inUse) {
  return navigator.locks.request(named("open"), { ifAvailable: true }, async (isAlone) => {
    if (isAlone) await dropScreens();
    return isAlone && caches.delete(cacheOf(inUse.id));
  });
}

/** Resolves once this tab counts as open, which it does until it closes. */
function stayOpen() {
  return new Promise((resolve) => {
    navigator.locks.request(named("open"), { mode: "shared" }, () => new Promise(() => resolve(null)));
  });
}

let lookedAt = -Infinity;

function lookForUpdate() {
  if (document.hidden || performance.now() - lookedAt < CHECK_FOR_UPDATES_MS) return;
  download(() => {}).then(
    (waits) => {
      lookedAt = performance.now();
      document.documentElement.classList.toggle("update-waits", waits);
    },
    () => {}, // There is no signal, which is usual.
  );
}

/** Opening the app goes to the running night. Reloading the home page, or going back to it, does not. */
function isOpening() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return addressOf(location) === SITE.pathname && (arrival?.type ?? "navigate") === "navigate";
}

async function open() {
  if (location.pathname === `${SITE.pathname}index.html`) history.replaceState(null, "", `./${location.search}`);
  const [[inUse, next], screens] = await Promise.all([wholeBuilds(), storedScreens()]);
  if (!inUse || !navigator.serviceWorker.controller) return install().catch(notInstalled);
  const isMidNight = screens && Date.now() < screens.busyUntil;
  if (next && !isMidNight && (await retire(inUse))) return openAgain();
  await stayOpen();
  say("Starting…");
  clearFromShelf(screens?.taps ?? []);
  const ready = connect(screens?.pages ?? {}, broken);
  const form = await takeUp(location.href);
  const response = await fetch(!form && isOpening() && screens?.last ? screens.last : location.href, form ?? {});
  if (await saveIfFile(response)) return location.replace(SITE);
  if (!form || response.redirected) history.replaceState(null, "", response.url + location.hash);
  await show(await response.text());
  if (hasStopped) document.body = startPage;
  await ready;
  lookForUpdate();
  document.addEventListener("visibilitychange", lookForUpdate);
  addEventListener("online", lookForUpdate);
}

if (!isSecureContext) stop("Scorekeeper needs an address that starts with https://, so that it can work offline.");
else if (!canRun()) stop("This browser cannot run the app. Open the link in a recent Safari, Chrome or Firefox.");
else open().catch(broken);
