// Showing waiting taps on the page at once. It knows no rules: it counts on from what the server gave.

let undoMarks = [];

function unmark() {
  for (const undo of undoMarks.reverse()) undo();
  undoMarks = [];
}

function markAttribute(element, name, value) {
  const was = element.getAttribute(name);
  const set = (to) => (to === null ? element.removeAttribute(name) : element.setAttribute(name, to));
  set(value);
  undoMarks.push(() => set(was));
}

function markText(element, text) {
  const was = element.textContent;
  element.textContent = text;
  undoMarks.push(() => element.textContent === String(text) && (element.textContent = was));
}

// The taps that the page does not show as saved. The stream can get ahead of a tap's own reply.
function unsaved() {
  return taps().filter((tap) => !tap.cancelled && tap.id !== shown.lastTap);
}

function mark() {
  unmark();
  const waiting = unsaved();
  markFinishes(waiting);
  for (const tap of waiting) if (!tap.held && !isFinish(tap)) markButton(tap);
  markUndo(waiting.at(-1));
  for (const button of resting) markAttribute(button, "aria-disabled", "true");
  showHeld();
  showLink();
}

function markFinishes(waiting) {
  const form = $("#finish");
  if (!form) return;
  const place = form.elements.place;
  for (const tap of waiting) {
    const button = document.getElementById(`out-${tap.frees || field(tap, "player")}`);
    const isOut = button?.hasAttribute("data-out");
    const takesPlace = isFinish(tap) && field(tap, "round") === form.elements.round.value && !isOut;
    if (!button || !(tap.frees ? isOut && !tap.held : takesPlace)) continue;
    const step = tap.frees ? -1 : 1;
    markAttribute(button, "data-out", tap.frees ? null : "");
    markAttribute(button, "aria-disabled", tap.frees ? null : "true");
    markAttribute(button, "data-unsaved", "");
    markText($("b", button), tap.frees ? "" : tap.held ? "?" : field(tap, "place"));
    markAttribute(place, "value", Number(place.value) + step);
    markAttribute(form, "data-left", form.dataset.left - step);
  }
}

function markButton(tap) {
  const button = tap.button ? document.getElementById(tap.button) : $("button:not([type])", formOf.get(tap.id) ?? make("p"));
  if (!button) return;
  markAttribute(button, "data-unsaved", "");
  for (const total of $$(".tally b", field(tap, "cause") === "social" ? button.form : button)) {
    markText(total, Number(total.textContent) + 1);
  }
}

function markUndo(latest) {
  const button = $("#undo button");
  if (!button || !latest) return;
  const isUndoing = field(latest, "do") === "Undo";
  markAttribute(button, "aria-disabled", isUndoing ? "true" : null);
  if (!isUndoing) markText($("small", button), latest.what ?? "your last tap");
}
