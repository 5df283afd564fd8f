// Copying a link, and sharing it where the phone has a share sheet. Plain HTTP has neither that nor the clipboard API.

import { around, make } from "./dom.js";
import { toast } from "./notices.js";

document.documentElement.classList.toggle("can-share", "share" in navigator);

/** @param {string} text @param {HTMLElement} button */
function copy(text, button) {
  const box = make("textarea", { value: text, readOnly: true, className: "hidden" });
  button.after(box);
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, text.length);
  const isCopied = document.execCommand("copy");
  box.remove();
  button.focus();
  toast(isCopied ? "The link is copied." : `This browser would not copy it. The link is ${text}`);
}

document.addEventListener("click", (event) => {
  const url = around(event, "[data-link]")?.dataset.link;
  const copying = around(event, "[data-copy-link]");
  if (url && copying) copy(url, copying);
  // eslint-disable-next-line compat/compat -- The button shows only where there is a sheet. Closing that rejects.
  if (url && around(event, "[data-share-link]")) navigator.share({ url }).catch(() => undefined);
});
