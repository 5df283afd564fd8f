// The worker in which a tab's Python runs. It does one thing at a time, and answers only once a change is stored.

import { startPython } from "./pyodide.js";
import { named } from "./site.js";
import { isSame, load, save, saveScreens, storedRevision } from "./storage.js";

const otherTabs = new BroadcastChannel(named("changes"));

/** @type {Awaited<ReturnType<typeof startPython>>} */
let app;
/** What was stored when this tab last looked, and `Tab.version` as it was then. */
let held = { revision: "", file: new Uint8Array(), version: "" };
/** Whether Python's file may hold something that is not stored. */
let isAhead = false;
let showing = "";
let storedScreens = "";

/** @param {News} message */
const report = (message) => postMessage(message);

/** @param {unknown} reason */
const reportBroken = (reason) => report({ kind: "broken", reason: String(reason) });

async function start() {
  const loading = load();
  app = await startPython(loading, reportBroken);
  const { revision, file, session } = await loading;
  app.tab.reload(session);
  const wasMigrated = file.length > 0 && !isSame(file, app.readDatabase());
  held = { revision, file, version: wasMigrated ? "" : app.tab.version() };
  await store(); // If another tab got there first, this one catches up with its next order.
  report({ kind: "ready" });
}

/** Make Python's file what is stored. */
async function catchUp() {
  if (!isAhead && (await storedRevision()) === held.revision) return;
  isAhead = true;
  const { revision, file, session } = await load();
  app.writeDatabase(file);
  app.tab.reload(revision === held.revision ? app.tab.session() : session); // This page's forms need their token.
  held = { revision, file, version: app.tab.version() };
  isAhead = false;
}

/** Resolves to false if another tab has stored something since this one caught up. */
async function store() {
  const version = app.tab.version();
  if (version === held.version) return true;
  const screens = app.tab.screens(showing);
  const after = { revision: crypto.randomUUID(), file: app.readDatabase(), session: app.tab.session(), version };
  if (!(await save(held, after, JSON.parse(screens)))) return false;
  [held, storedScreens] = [after, screens];
  otherTabs.postMessage(null);
  return true;
}

/** @param {"answer" | "answer_unsaved"} how @param {Asked} asked @returns {Answer} */
function call(how, { method, address, headers, body }) {
  const result = app.tab[how](method, address, JSON.stringify(headers), body);
  const [head, content] = result.toJs();
  result.destroy();
  return { ...JSON.parse(head), body: content };
}

/** @param {Asked} asked */
async function answer(asked) {
  for (;;) {
    await catchUp();
    isAhead = true;
    const given = call("answer", asked);
    try {
      isAhead = !(await store());
    } catch (error) {
      console.warn("Not saved:", error);
      await catchUp();
      return call("answer_unsaved", asked);
    }
    if (!isAhead) return given;
  }
}

/** @param {Order} order */
async function obey(order) {
  if (order.kind === "ask") return report({ kind: "answer", number: order.number, answer: await answer(order.asked) });
  if (order.kind === "close") return app.tab.close_stream(order.number);
  await catchUp();
  if (order.kind === "listen" && !app.tab.open_stream(order.number, order.address)) {
    report({ kind: "events", number: order.number, events: "", isOver: true, isRefused: true });
  }
}

async function noteScreen() {
  const screens = app.tab.screens(showing);
  if (screens === storedScreens) return;
  await saveScreens(held.revision, JSON.parse(screens));
  storedScreens = screens;
}

/** @param {Order} order @param {string} [from] The address that the page is showing, if it sent the order. */
async function handle(order, from) {
  showing = from ?? showing;
  try {
    await obey(order);
    if (!isAhead) for (const news of JSON.parse(app.tab.news())) report({ kind: "events", ...news });
    if (from && order.kind === "moved") await noteScreen();
  } catch (error) {
    console.warn(error);
    if (order.kind === "ask") report({ kind: "answer", number: order.number, answer: null });
    if (order.kind === "listen") report({ kind: "events", number: order.number, events: "", isOver: true });
  }
}

/** If Python cannot start, nothing that waits for it runs. @type {Promise<void>} */
let queue = new Promise((resolve) => {
  start().then(resolve, reportBroken);
});

addEventListener("message", ({ data }) => (queue = queue.then(() => handle(data.order, data.showing))));
otherTabs.onmessage = () => (queue = queue.then(() => handle({ kind: "moved" })));
