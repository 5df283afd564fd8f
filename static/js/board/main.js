// The big screen's own script. It needs nothing of the app's, and keeps to what Chromium 68 can run.

import { find } from "../dom.js";
import { fitTheBoard, forgetSizes } from "./fit.js";
import "./refresh.js";
import { direct } from "./stage.js";

function fitAll() {
  fitTheBoard();
  observer.takeRecords();
}

function fitAfresh() {
  forgetSizes();
  fitAll();
}

// Drawing the screen again takes the sizes off it.
const observer = new MutationObserver((changes) => {
  const screen = find(".on-board #screen");
  if (screen && changes.some(({ target }) => screen.contains(target) || target.contains(screen))) fitAll();
  direct();
});

observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
addEventListener("resize", fitAfresh);
document.addEventListener("load", fitAfresh, true); // Of the QR code, or of styles that come late.
fitAll();
direct();
