// The page, and bringing it up to date. These files are served joined into one script, in the order in assets.py.

const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const page = document.body.dataset;
const csrfToken = () => $("meta[name=csrf-token]").content;
const shown = { seq: Number(page.seq), screenSeq: Number(page.seq), lastTap: null };

// The address that this screen is drawn from, and that its forms post to.
const source = () => $("[data-source]")?.dataset.source ?? location.pathname + location.search;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Carry a value to the next page in this tab. Storage may be blocked, and nothing here needs it.
function stash(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {}
}

function stashed(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name));
  } catch {}
}

function morph(target, text) {
  htmx.swap({ target, sourceElement: target, text, swap: "innerMorph ignoreTitle:true" });
}

// Show a message from the stream or a tap's reply, unless a later one has overtaken it.
function show(message, withScreen) {
  if (message.seq < shown.seq) return;
  if (message.seq > shown.seq) $("#spoken").textContent = message.latest;
  Object.assign(shown, { seq: message.seq, lastTap: message.lastTap });
  unmark();
  if (message.frame && withScreen) {
    morph($("#frame"), message.frame);
    document.title = `${$("h1").textContent} · Scorekeeper`;
  }
  if (message.html !== undefined && withScreen) {
    morph($("#screen"), message.html);
    shown.screenSeq = message.seq;
  }
  redraw();
  if (page.live === "fetched") refetch();
  // A still screen is left alone, unless the house rules that it shows have changed or the night has ended.
  if (page.live === "still" && message.basis !== page.basis && !message.html) load(source());
  page.basis = message.basis;
}

let refetching = false;
async function refetch() {
  if (refetching || shown.screenSeq >= shown.seq) return;
  refetching = true;
  const seq = shown.seq;
  if (await load(source())) shown.screenSeq = Math.max(shown.screenSeq, seq);
  else await new Promise((resume) => setTimeout(resume, 1000));
  refetching = false;
  refetch();
}

// Morph the screen into what an address gives. Resolves to whether that worked.
async function load(url) {
  let status = 0;
  const asker = make("div", { hidden: true });
  asker.addEventListener("htmx:after:request", (event) => (status = event.detail.ctx.response.status));
  document.body.append(asker);
  await htmx.ajax("GET", url, { source: asker, target: "#screen", swap: "innerMorph ignoreTitle:true" });
  asker.remove();
  if (status === 404) shutOut();
  redraw();
  return status === 200;
}

// This phone may no longer see the night, and a reload shows why. If a form of its own is the cause, as with Delete,
// a reload would cancel that form's reply, so it waits.
const FORM_MS = 10000;
let formSentAt = -FORM_MS;

function shutOut() {
  setTimeout(() => location.reload(), formSentAt + FORM_MS - performance.now());
}

function redraw() {
  if (page.night) mark();
  for (const time of $$("time[data-at]")) {
    time.textContent = new Date(Number(time.dataset.at)).toLocaleTimeString([], { timeStyle: "short" });
  }
}

// A form that someone has begun to fill in is left alone by live changes until it is sent.
document.addEventListener("input", ({ target }) => {
  if (!target.closest("[data-keep]")) target.form?.setAttribute("hx-morph-skip", "");
});
