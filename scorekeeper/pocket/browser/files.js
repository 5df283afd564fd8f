// Saving files. A link marked [download] would go past Python to the host, which has no such file.

import { load } from "./storage.js";

/** @param {Blob} content @param {string} name */
function saveAs(content, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

/** Resolves to whether the response was a file. @param {Response} response */
export async function saveIfFile(response) {
  const name = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/)?.[1];
  if (name) saveAs(await response.blob(), name);
  return Boolean(name);
}

/** @param {string} url */
async function downloadFrom(url) {
  if (!(await saveIfFile(await fetch(url)))) location.assign(url); // Its page says what is wrong.
}

/** Straight from storage, so that it works even where Python cannot start. */
async function backUp() {
  const { file } = await load();
  const today = new Date().toLocaleDateString("sv"); // Sweden writes dates as ISO does.
  saveAs(new Blob([file], { type: "application/octet-stream" }), `scorekeeper-${today}.db`);
}

/** @param {unknown} error */
const sayNotSaved = (error) => alert(`The file was not saved. ${error}`);

addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element && event.target.closest("a[download], [data-back-up]");
    if (!control) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    (control instanceof HTMLAnchorElement ? downloadFrom(control.href) : backUp()).catch(sayNotSaved);
  },
  true,
);
