// Taps waiting to be saved. They survive a reload, go in order, and are resent until the server answers.

const SHELF = `tap ${page.night} `;
const RETRY_MS = 600;
const REPLY_MS = 6000;
const outbox = new Map();
const onlyInMemory = new Set();
const formOf = new Map(); // The form that each of this page's taps came from.
let sending = null;

const field = (tap, name) => tap.fields.findLast(([key]) => key === name)?.[1];
const isFinish = (tap) => field(tap, "do") === "GoOut";

const taps = () => [...outbox.values()].sort((a, b) => a.order - b.order);

// Each tap has a storage key of its own, so that two tabs never overwrite each other's. Where storage is blocked or
// full, a tap still waits in memory.
function keep(tap) {
  outbox.set(tap.id, tap);
  try {
    localStorage.setItem(SHELF + tap.id, JSON.stringify(tap));
    onlyInMemory.delete(tap.id);
  } catch {
    onlyInMemory.add(tap.id);
  }
}

function forget(tap) {
  outbox.delete(tap.id);
  try {
    localStorage.removeItem(SHELF + tap.id);
  } catch {}
}

// Take in what an earlier page or another tab has left or dealt with.
function reread() {
  for (const id of outbox.keys()) if (!onlyInMemory.has(id)) outbox.delete(id);
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(SHELF));
    for (const tap of ours.map(([, json]) => JSON.parse(json))) if (!outbox.has(tap.id)) outbox.set(tap.id, tap);
  } catch {}
}

function enqueue(details, form) {
  // crypto.randomUUID is missing over plain HTTP.
  const id = [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");
  const order = Math.max(Date.now(), ...taps().map((tap) => tap.order + 1));
  if (form) formOf.set(id, form);
  keep({ url: source(), at: Date.now(), order, ...details, id });
  changed();
}

function drop(tap) {
  forget(tap);
  changed();
}

// The fix takes the refused tap's place in the queue. A plain retry keeps its id, in case it was saved after all.
function fix(tap, fields) {
  if (!fields) {
    keep({ ...tap, held: null });
    return changed();
  }
  if (tap.held.endedAt) return enqueue({ fields }); // It reopens the night, and then the tap itself goes again.
  forget(tap);
  enqueue({ fields, order: tap.order, what: tap.what, at: tap.at });
}

// A tap that has been sent may have been saved, so it is seen through and then undone.
function cancel(tap) {
  tap.sent && !tap.held ? keep({ ...tap, cancelled: true }) : forget(tap);
  changed();
}

function changed() {
  mark();
  setTimeout(flush); // Starting a request takes a slow phone half a frame, so the tap is drawn first.
}

// A finish that needs a decision holds back later finishes, and nothing else.
function nextToSend() {
  const all = taps();
  const conflict = all.find((tap) => tap.held && isFinish(tap));
  return all.find((tap) => !tap.held && !(conflict && isFinish(tap) && tap.order > conflict.order));
}

async function flush() {
  const tap = nextToSend();
  if (sending || !tap) return;
  sending = new AbortController();
  if (!tap.sent) keep({ ...tap, sent: true });
  const reply = await send(tap, sending);
  if (reply) settle(tap, reply);
  mark();
  if (!reply) await new Promise((resume) => setTimeout(resume, RETRY_MS));
  sending = null;
  flush();
}

// The server's answer, or null if the tap must be sent again.
async function send(tap, controller) {
  const timer = setTimeout(() => controller.abort(), REPLY_MS);
  const extra = Object.entries({ tap: tap.id, age: Date.now() - tap.at, csrf_token: csrfToken() });
  try {
    const response = await fetch(tap.url, {
      method: "POST",
      body: new URLSearchParams([...tap.fields, ...extra]),
      headers: { "HX-Request": "true" },
      signal: controller.signal,
    });
    if (response.status === 413) return { status: "refused", say: "That is too long: the limit is 64 KB.", fixes: [] };
    const reply = await response.json();
    link.trouble = response.status === 503 ? reply.say : "";
    return link.trouble ? null : reply;
  } catch {
    link.trouble = "Not connected.";
    return null;
  } finally {
    clearTimeout(timer);
  }
}

function settle(sent, reply) {
  reread();
  const [tap, form] = [outbox.get(sent.id), formOf.get(sent.id)];
  const accepted = reply.status === "saved" || reply.status === "same";
  formOf.delete(sent.id);
  if (form?.isConnected && (accepted || (reply.fixes?.length && $(".order", form)))) release(form, sent);
  if (tap) dispose(tap, reply, form, accepted); // Otherwise another tab sent it too, and got here first.
  if (reply.seq) show(reply, sent.url === source());
  resumeAfterReopening();
  if (accepted && !(tap ?? sent).cancelled) acknowledge(sent, reply);
}

function dispose(tap, reply, form, accepted) {
  if (reply.place_unused && !tap.cancelled) moveUpAfter(tap);
  forget(tap);
  if (tap.cancelled) {
    const undo = Object.entries({ do: "Undo", action: reply.stored });
    if (reply.stored) enqueue({ fields: undo, order: tap.order, frees: isFinish(tap) && field(tap, "player") });
  } else if (reply.status === "refused" && form?.isConnected && !reply.fixes.length && takesInput(form)) {
    form.setAttribute("hx-morph-skip", "");
    problemBeside(form, reply.say);
  } else if (!accepted) {
    const endedAt = reply.until_reopened && reply.seq;
    keep({ ...tap, held: { say: reply.say, fixes: reply.fixes ?? [["Try again", null]], endedAt } });
  }
}

// Only reopening can follow the end of a night, so any later entry lets the taps that met the end go again.
function resumeAfterReopening() {
  for (const tap of taps()) if (tap.held?.endedAt && tap.held.endedAt < shown.seq) fix(tap, null);
}

function moveUpAfter(unused) {
  for (const tap of taps()) {
    if (!isFinish(tap) || tap.order <= unused.order || field(tap, "round") !== field(unused, "round")) continue;
    keep({ ...tap, fields: tap.fields.map(([name, value]) => [name, name === "place" ? String(value - 1) : value]) });
  }
}

for (const type of ["storage", "pageshow"]) addEventListener(type, () => page.night && (reread(), changed()));
