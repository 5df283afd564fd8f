// Turns the recap into a PNG to share or save. Only the pages that have a picture load this.

import { around, find, make } from "./dom.js";
import { toast } from "./notices.js";

const SCALE = 2;

/** The latest drawing. It is made ahead of the tap, because Safari opens its share sheet only straight after one. */
let drawn = { markup: "", png: Promise.resolve("") };

/** @param {string} markup @param {SVGSVGElement} svg */
async function toPng(markup, { viewBox }) {
  const [width, height] = [viewBox.baseVal.width * SCALE, viewBox.baseVal.height * SCALE];
  const sized = markup.replace("<svg", `<svg width="${width}" height="${height}"`);
  const image = make("img", { src: `data:image/svg+xml,${encodeURIComponent(sized)}` });
  await image.decode();
  const canvas = make("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.toDataURL();
}

/** A real image lies over the drawing, so that a long press offers to share it even where a script may not. */
async function prepare() {
  const svg = find("#recap");
  if (!(svg instanceof SVGSVGElement)) return;
  const markup = new XMLSerializer().serializeToString(svg);
  if (markup !== drawn.markup) {
    drawn = { markup, png: toPng(markup, svg).catch(() => "") };
    find(".recap img")?.remove();
  }
  const src = await drawn.png;
  const isCurrent = src && markup === drawn.markup && svg.isConnected;
  if (isCurrent && !find(".recap img")) svg.after(make("img", { src, alt: "" }));
}

/** @param {string} png @param {string} name */
function asFile(png, name) {
  const bytes = Uint8Array.from(atob(png.split(",")[1]), (letter) => letter.charCodeAt(0));
  return new File([bytes], name, { type: "image/png" });
}

/** @param {File} file */
function save(file) {
  make("a", { href: URL.createObjectURL(file), download: file.name }).click();
}

/** A sheet that takes no files gets the text. @param {File} file @param {string} text */
async function share(file, text) {
  try {
    await navigator.share(navigator.canShare?.({ files: [file] }) ? { files: [file] } : { text });
  } catch (error) {
    // The sheet was closed, or a second tap found it open.
    if (!["AbortError", "InvalidStateError"].includes(/** @type {Error} */ (error).name)) save(file);
  }
}

document.addEventListener("click", async (event) => {
  const button = around(event, "[data-share-picture], [data-save-picture]");
  if (!button) return;
  const [name, text] = [find(".recap")?.dataset.fileName ?? "", around(event, "[data-copy]")?.dataset.copy ?? ""];
  const png = await drawn.png;
  if (!png) toast("This browser could not make the picture. Take a screenshot, or copy it as text.");
  else if (button.matches("[data-share-picture]")) share(asFile(png, name), text);
  else save(asFile(png, name));
});

new MutationObserver(prepare).observe(document.body, { subtree: true, childList: true, characterData: true });
prepare();
