// Where the app's script does not run, or has failed, the big screen loads itself again every few seconds.
// It does so in place: a browser that reloads while the server is away stays on its error page for good.

import { find, part } from "../dom.js";

const EVERY_MS = 2000;
const PATIENCE_MS = 5000;

let drawn = "";

/** plain.js sets the class when the app's script starts, and takes it off after an error. */
const isOnItsOwn = () => Boolean(find("html:not(.scripted) #board"));

/** @param {XMLHttpRequest} request */
function show({ status, responseXML: reply, responseURL }) {
  if (!isOnItsOwn()) return;
  const [fresh, old] = [reply && find("#page", reply), part("page")];
  if (!fresh || status >= 500) {
    part("link").textContent = "Not connected. Trying again.";
    return;
  }
  part("link").textContent = "";
  const screen = find(".on-board #screen", fresh.ownerDocument);
  if (!screen || fresh.dataset.night !== old.dataset.night || fresh.dataset.version !== old.dataset.version) {
    location.replace(responseURL);
  } else if (screen.innerHTML !== drawn) {
    drawn = screen.innerHTML;
    old.replaceWith(fresh);
  }
}

function refresh() {
  if (!isOnItsOwn()) {
    setTimeout(refresh, EVERY_MS);
    return;
  }
  const request = new XMLHttpRequest();
  request.open("GET", location.href);
  request.responseType = "document";
  request.timeout = PATIENCE_MS;
  request.onloadend = () => {
    setTimeout(refresh, EVERY_MS);
    show(request);
  };
  request.send();
}

setTimeout(refresh, EVERY_MS);
