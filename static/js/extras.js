// Small comforts that a page works without.

// In a list of places, choosing a player moves them there and the others close up.
document.addEventListener("change", ({ target }) => {
  const list = target.closest(".order");
  if (!list) return;
  const selects = $$("select", list);
  const before = selects.map((select) => select.dataset.was ?? $("option[selected]", select)?.value ?? "");
  const [from, to] = [before.indexOf(target.value), selects.indexOf(target)];
  if (target.value && from >= 0) before.splice(to, 0, ...before.splice(from, 1));
  else before[to] = target.value;
  selects.forEach((select, at) => (select.value = select.dataset.was = before[at]));
});

// Picking a suggested rule writes it in the box, and writing there unpicks it.
document.addEventListener("input", ({ target }) => {
  const { text, suggestion } = target.form?.elements ?? {};
  if (!suggestion) return;
  if (target === text) suggestion.forEach((radio) => (radio.checked = false));
  else if (target.name === "suggestion") text.value = target.value;
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-count]")) {
    const amount = button.form.elements.amount;
    amount.value = (Number(amount.value) || 0) + 1;
    button.textContent = amount.value;
    button.classList.add("counting");
    amount.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (button?.matches("[data-print]")) print();
  if (button?.dataset.savePicture) savePicture(document.getElementById(button.dataset.savePicture));
});

async function savePicture(svg) {
  const scale = Math.min(3, 8000 / svg.viewBox.baseVal.height); // Phones refuse a larger canvas.
  const [width, height] = ["width", "height"].map((side) => Math.round(svg.viewBox.baseVal[side] * scale));
  const sized = svg.cloneNode(true);
  sized.setAttribute("width", width);
  sized.setAttribute("height", height);
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(sized))}` });
  await image.decode();
  const canvas = make("canvas", { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0);
  canvas.toBlob((png) => make("a", { href: URL.createObjectURL(png), download: "president-recap.png" }).click());
}

// Browsers offer this over HTTPS and on localhost only.
function stayAwake() {
  if (page.night && !document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
stayAwake();
redraw();
document.documentElement.classList.add("scripted");
