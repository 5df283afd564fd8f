// Forms: a command goes to the outbox, and its answer is told to the person who tapped.

const fieldsOf = (form) => [...new FormData(form)].filter(([name]) => name !== "tap" && name !== "csrf_token");
const takesInput = (form) => $(":is(input:not([type=hidden]), textarea, select):not([data-keep] *)", form);

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.matches("[data-tap]")) {
    event.preventDefault();
    if (button?.getAttribute("aria-disabled") !== "true" && !leaving) tapped(form, button);
  } else if (form.method === "post") {
    formSentAt = performance.now();
    if (form.elements.csrf_token) return;
    // A live update carries no token, since it is the same for every phone.
    const values = { csrf_token: csrfToken(), tap: `${performance.timeOrigin}` };
    for (const [name, value] of Object.entries(values)) form.append(make("input", { type: "hidden", name, value }));
  }
});

function tapped(form, button) {
  const latest = unsaved().at(-1);
  if (button && (form.id === "undo" || (form.elements.do.value === "Drink" && !button.matches(".drinker")))) rest(button);
  if (form.id === "undo" && latest) {
    toast(`Took back ${latest.what ?? "your last tap"}.`, [["Put it back", latest.fields]]);
    return cancel(latest);
  }
  if (form.id === "finish" && form.dataset.left <= 1) {
    return toast("That was the last place. The next round starts once this one is saved.");
  }
  const fields = fieldsOf(form);
  if (button?.name) fields.push([button.name, button.value]);
  // A form that adds something or leads elsewhere is sent once, however often it is pressed while it waits.
  const isRepeat = unsaved().some((tap) => !tap.held && JSON.stringify(tap.fields) === JSON.stringify(fields));
  if (isRepeat && (form.elements.then || takesInput(form))) return;
  const what = form.id === "finish" ? `${$("bdi", button).textContent}’s place` : button?.dataset.what;
  enqueue({ fields, what, button: button?.id, frees: form.dataset.frees }, form);
}

// Live changes may have the form again, unless more has been typed into it since it was sent.
function release(form, tap) {
  const isAsSent = fieldsOf(form).every((pair, at) => String(pair) === String(tap.fields[at]));
  // A ready-made command, such as a preset, also replaces what was half chosen in the long form for it.
  const twins = takesInput(form) ? [] : $$("form").filter((other) => other.elements.do?.value === field(tap, "do"));
  for (const each of isAsSent ? [form, ...twins] : []) {
    if (!each.hasAttribute("hx-morph-skip")) continue;
    each.removeAttribute("hx-morph-skip");
    each.reset();
  }
}

function acknowledge(tap, reply) {
  const isPlain = reply.status === "saved" && !reply.worth_saying;
  if (reply.go && tap.url === source()) {
    if (reply.say && !isPlain) stash("toast", [reply.say, reply.fixes]);
    leaving = true;
    location.assign(reply.go);
  } else if (reply.say && !(isPlain && page.live === "pushed")) {
    toast(reply.say, reply.fixes);
    if (reply.status === "saved") $("#spoken").textContent = ""; // The toast says it, so say it once.
  }
}

if (page.night) {
  const carried = stashed("toast");
  stash("toast", null);
  if (carried) toast(...carried);
  reread();
  changed();
}
