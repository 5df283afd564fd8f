// Forms: a command goes to the outbox, and its answer is told to the person who tapped.

const takesInput = (form) => $(":is(input:not([type=hidden]), textarea, select):not([data-keep] *)", form);

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.matches("[data-tap]")) {
    event.preventDefault();
    if (button?.getAttribute("aria-disabled") !== "true") tapped(form, button);
  } else if (form.method === "post" && !form.elements.csrf_token) {
    // A live update carries no token, since it is the same for every phone.
    const values = { csrf_token: csrfToken(), tap: `${performance.timeOrigin}` };
    for (const [name, value] of Object.entries(values)) form.append(make("input", { type: "hidden", name, value }));
  }
});

function tapped(form, button) {
  const latest = unsaved().at(-1);
  if (form.id === "undo" && latest) {
    toast(`Took back ${latest.what ?? "your last tap"}.`, [["Put it back", latest.fields]]);
    return cancel(latest);
  }
  if (form.id === "finish" && form.dataset.left <= 1) {
    return toast("That was the last place. The next round starts once this one is saved.");
  }
  const fields = [...new FormData(form)].filter(([name]) => name !== "tap" && name !== "csrf_token");
  if (button?.name) fields.push([button.name, button.value]);
  // A form that adds something or leads elsewhere is sent once, however often it is pressed while it waits.
  const isRepeat = unsaved().some((tap) => !tap.held && JSON.stringify(tap.fields) === JSON.stringify(fields));
  if (isRepeat && (form.elements.then || takesInput(form))) return;
  const what = form.id === "finish" ? `${$("bdi", button).textContent}’s place` : button?.dataset.what;
  enqueue({ fields, what, button: button?.id, frees: form.dataset.frees }, form);
}

// The form has been saved, so live changes may have it again.
function release(form) {
  if (!form.hasAttribute("hx-morph-skip")) return;
  form.removeAttribute("hx-morph-skip");
  form.reset();
}

function acknowledge(tap, reply) {
  const isPlain = reply.status === "saved" && !reply.worth_saying;
  if (reply.go && tap.url === source()) {
    try {
      if (reply.say && !isPlain) sessionStorage.setItem("toast", JSON.stringify([reply.say, reply.fixes]));
    } catch {}
    location.assign(reply.go);
  } else if (reply.say && !(isPlain && page.live === "pushed")) {
    toast(reply.say, reply.fixes);
    if (reply.status === "saved") $("#spoken").textContent = ""; // The toast says it, so say it once.
  }
}

if (page.night) {
  try {
    const carried = JSON.parse(sessionStorage.getItem("toast"));
    sessionStorage.removeItem("toast");
    if (carried) toast(...carried);
  } catch {}
  reread();
  changed();
}
