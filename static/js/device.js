// What only the phone can do: tell its own time, stay awake, print, and save a picture.

import { around, findAll, make } from "./dom.js";
import { changed, page } from "./page.js";

const LARGEST_CANVAS = 8000; // Phones refuse more.

changed.listen(() => {
  for (const time of findAll("time[data-at]")) {
    time.textContent = new Date(Number(time.dataset.at)).toLocaleTimeString([], { timeStyle: "short" });
  }
});

/** @type {WakeLockSentinel | undefined} */
let lock;

/** Browsers offer this over HTTPS and on localhost only, and WebKit only during a tap. */
async function stayAwake() {
  if (!page().night || document.hidden || lock?.released === false || !("wakeLock" in navigator)) return;
  // eslint-disable-next-line compat/compat -- The line above has checked.
  lock = await navigator.wakeLock.request("screen").catch(() => undefined);
}

addEventListener("click", stayAwake, true);
addEventListener("pageshow", stayAwake);
document.addEventListener("visibilitychange", stayAwake);

/** @param {SVGSVGElement} svg */
async function savePicture(svg) {
  const box = svg.viewBox.baseVal;
  const scale = Math.min(3, LARGEST_CANVAS / box.height);
  const [width, height] = [Math.round(box.width * scale), Math.round(box.height * scale)];
  const sized = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
  sized.setAttribute("width", String(width));
  sized.setAttribute("height", String(height));
  const markup = new XMLSerializer().serializeToString(sized);
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(markup)}` });
  await image.decode();
  const canvas = make("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  canvas.toBlob((png) => png && make("a", { href: URL.createObjectURL(png), download: "president-recap.png" }).click());
}

document.addEventListener("click", (event) => {
  if (around(event, "[data-print]")) print();
  const picture = document.getElementById(around(event, "[data-save-picture]")?.dataset.savePicture ?? "");
  if (picture instanceof SVGSVGElement) savePicture(picture);
});
