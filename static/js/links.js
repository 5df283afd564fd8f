// Copying text, and sharing a link where the phone has a share sheet. Plain HTTP has neither that nor a clipboard API.

import { around, make } from "./dom.js";
import { toast } from "./notices.js";

document.documentElement.classList.toggle("can-share", "share" in navigator);

/** @param {string} text @param {HTMLElement} button Its `data-copies` names the text. */
function copy(text, button) {
  const what = button.dataset.copies;
  const box = make("textarea", { value: text, readOnly: true, className: "hidden" });
  button.after(box);
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, text.length);
  const isCopied = document.execCommand("copy");
  box.remove();
  button.focus();
  toast(isCopied ? `${what} is copied.` : `This browser would not copy it. ${what} is ${text}`);
}

document.addEventListener("click", (event) => {
  const text = around(event, "[data-copy]")?.dataset.copy;
  const copying = around(event, "[data-copies]");
  if (text && copying) copy(text, copying);
  // The button shows only where there is a sheet. Closing that rejects.
  if (around(event, "[data-share-link]")) navigator.share({ url: text }).catch(() => undefined);
});
