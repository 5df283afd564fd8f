// The big screen's own script. It needs nothing of the app's, and keeps to what Chromium 68 can run.

import { find, findAll } from "../dom.js";
import { fit } from "./fit.js";
import "./refresh.js";
import { direct } from "./stage.js";

function fitAll() {
  findAll("#board .fit").forEach(fit);
  observer.takeRecords();
}

// Drawing the screen again takes the sizes off it.
const observer = new MutationObserver((changes) => {
  const screen = find(".on-board #screen");
  if (screen && changes.some(({ target }) => screen.contains(target) || target.contains(screen))) fitAll();
  direct();
});

observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
addEventListener("resize", fitAll);
document.addEventListener("load", fitAll, true); // Of the QR code, or of styles that come late.
fitAll();
direct();
