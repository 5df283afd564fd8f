// Turning the start page into a page of the app, without loading another, which would stop Python.

/** @param {HTMLLinkElement} link */
const loaded = (link) => new Promise((resolve) => (link.onload = link.onerror = resolve));

/** @param {string} html */
export async function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const scripts = [...page.querySelectorAll("script")];
  for (const inert of [...scripts, ...page.querySelectorAll("noscript")]) inert.remove();
  for (const own of document.head.querySelectorAll("title, link:not([data-stays]), meta[name]")) own.remove();
  const styles = /** @type {HTMLLinkElement[]} */ ([...page.querySelectorAll("link[rel=stylesheet][href]")]);
  const styled = Promise.all(styles.map(loaded));
  document.head.append(...page.head.children);
  await styled;
  document.body.replaceWith(page.body);
  for (const { type, src } of scripts) {
    document.head.append(Object.assign(document.createElement("script"), { type, src, async: false }));
  }
}
