// Messages that float over the page: a passing remark, taps that need a decision, and the state of the connection.

const link = { down: false, trouble: "" };
let toastTimer;

function notice(text, ...choices) {
  const buttons = choices.map(([label, onclick, className = ""]) => make("button", { onclick, className }, label));
  return make("div", { className: "notice" }, make("p", {}, text), ...buttons);
}

function toast(text, fixes = []) {
  const close = () => $("#toast").replaceChildren();
  const choices = fixes.map(([label, fields]) => [label, () => enqueue({ fields })]);
  $("#toast").replaceChildren(notice(text, ...choices));
  $("#toast .notice").addEventListener("click", close, { once: true });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(close, fixes.length ? 15000 : 5000);
}

// One at a time, oldest first, and it stays until the table decides.
function showHeld() {
  const tap = taps().find((tap) => tap.held);
  const box = $("#held");
  if (box.dataset.tap === (tap?.id ?? "")) return;
  if (tap || box.dataset.tap) box.replaceChildren(...(tap ? [heldNotice(tap)] : []));
  box.dataset.tap = tap?.id ?? "";
}

function heldNotice(tap) {
  const fixes = tap.held.fixes.map(([label, fields]) => [label, () => fix(tap, fields), "primary"]);
  return notice(tap.held.say, ...fixes, ["Dismiss", () => drop(tap), "quiet"]);
}

function showLink() {
  const waiting = taps().filter((tap) => !tap.held && !tap.cancelled).length;
  const problem = (waiting && link.trouble) || (link.down ? "Not connected." : "");
  const kept = waiting === 1 ? " 1 tap is waiting." : waiting ? ` ${waiting} taps are waiting.` : " Trying again.";
  const text = problem && problem + kept;
  if ($("#link").textContent !== text) $("#link").textContent = text;
}

function problemBeside(form, text) {
  $(".problem", form)?.remove();
  const problem = make("p", { className: "problem", role: "alert" }, text);
  const field = $(".row, .order, textarea", form);
  field ? field.after(problem) : ($(".save", form) ?? form).prepend(problem);
  problem.scrollIntoView({ block: "nearest" });
}
