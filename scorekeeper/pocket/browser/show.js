// Turning the start page into a page of the app, without loading another, which would stop Python.

/** Resolves once they have all loaded or failed. @param {HTMLElement[]} elements */
const loaded = (elements) =>
  Promise.all(elements.map((each) => new Promise((resolve) => (each.onload = each.onerror = resolve))));

/** A parsed script never runs. @param {HTMLScriptElement} script */
const revived = ({ type, src }) => Object.assign(document.createElement("script"), { type, src, async: false });

/** @param {string} html */
export async function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const { head, body } = page;
  const scripts = [...page.scripts].map(revived);
  for (const inert of page.querySelectorAll("script, noscript")) inert.remove();
  for (const own of document.head.querySelectorAll("title, link:not([data-stays]), meta[name]")) own.remove();
  const styled = loaded([...head.querySelectorAll("link")].filter((link) => link.rel === "stylesheet" && link.href));
  document.head.append(...head.children);
  await styled;
  body.style.visibility = "hidden"; // Before its scripts run, a tap would load another page.
  document.body.replaceWith(body);
  const scripted = loaded(scripts);
  document.head.append(...scripts);
  await scripted;
  body.style.visibility = "";
}
