// A clock for the age of a tap. The wall clock can be set, and performance.now() stops while a phone sleeps. So this
// follows performance.now(), and believes the wall clock only about time that passed while the page was hidden.

const lead = () => Date.now() - performance.now();

let slept = 0;
let leadWhenHidden = document.hidden ? lead() : null;

const sleeping = () => (leadWhenHidden === null ? 0 : Math.max(0, lead() - leadWhenHidden));

/** Milliseconds from an arbitrary start. */
export const steadyNow = () => performance.now() + slept + sleeping();

document.addEventListener("visibilitychange", () => {
  slept += sleeping();
  leadWhenHidden = document.hidden ? lead() : null;
});
