// The referee's keys. Each goes with the question that the key before it left, so quick taps are all counted.

let keys = Promise.resolve();

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-keypad]")) return;
  event.preventDefault();
  const key = event.submitter.value;
  keys = keys.then(async () => {
    if (await load(`${source()}&${new URLSearchParams({ key })}`)) history.replaceState(null, "", source());
    else toast("Not connected, so the referee did not get that tap.");
  });
});
