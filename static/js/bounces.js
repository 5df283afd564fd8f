// People tap twice. The second tap must not land on whatever has taken the first one's place.

const BOUNCE_MS = 500;
const BOUNCE_PX = 24;
let lastPress = stashed("press"); // It may have been on the page before this one.
let leaving = false;

document.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("button, a, .notice");
    if (!control || !event.detail) return; // A key press has no position.
    const press = { at: Date.now(), x: event.clientX, y: event.clientY };
    const scrolled = Math.round(event.pageY - event.clientY); // Reading scrollY would force a layout.
    const isUnscrolled = scrolled === (lastPress?.scrolled ?? 0);
    const isNear = lastPress && isUnscrolled && Math.hypot(press.x - lastPress.x, press.y - lastPress.y) < BOUNCE_PX;
    const isReplaced = !lastPress?.control?.isConnected || lastPress.control.getAttribute("form") !== lastPress.form;
    if (control.closest("[data-tap], [form], .notice") && isNear && isReplaced && press.at - lastPress.at < BOUNCE_MS) {
      event.preventDefault();
      return event.stopPropagation();
    }
    lastPress = { ...press, scrolled, control, form: control.getAttribute("form") };
  },
  true,
);

// Undo and most penalties mean something else the second time, so such a button rests for a moment after a tap.
const resting = new Set();

function rest(button) {
  resting.add(button);
  setTimeout(() => (resting.delete(button), mark()), BOUNCE_MS);
}

addEventListener("pagehide", () => stash("press", lastPress && { at: lastPress.at, x: lastPress.x, y: lastPress.y }));
addEventListener("pageshow", () => (leaving = false));
