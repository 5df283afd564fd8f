// Getting the app onto the home screen and its nights into lasting storage. pocket.css shows what applies.

const { classList } = document.documentElement;

classList.toggle("on-ios", "standalone" in navigator && navigator.maxTouchPoints > 0);
classList.toggle("installed", matchMedia("(display-mode: standalone)").matches);

/** @type {WindowEventMap["beforeinstallprompt"] | undefined} */
let offer;

addEventListener("beforeinstallprompt", (event) => {
  offer = event;
  classList.add("can-install");
});

addEventListener("click", (event) => {
  if (!(event.target instanceof Element && event.target.closest("[data-install]"))) return;
  offer?.prompt().catch(() => {});
  classList.remove("can-install"); // An offer can be used once.
});

/** @param {"persisted" | "persist"} how The second asks for it. */
function notePersistence(how) {
  navigator.storage?.[how]?.().then(
    (is) => classList.toggle("persisted", is),
    () => {},
  );
}

notePersistence("persisted");

// Firefox asks its user, so this waits until there is something to keep.
addEventListener("submit", () => notePersistence("persist"), { capture: true, once: true });

addEventListener("appinstalled", () => {
  classList.add("installed");
  notePersistence("persist");
});
