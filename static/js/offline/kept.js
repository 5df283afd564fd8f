// The one table that a phone keeps, with the files that it needs. Pages write it, and the worker reads it.

/** Two servers can share an origin, each under a path of its own. @param {string} root */
const cacheName = (root) => `scorekeeper table ${root}/`;
const TABLE = "/kept-table";

/** @param {string} root @param {string} url */
export const keptFile = (root, url) => caches.match(url, { cacheName: cacheName(root), ignoreVary: true });

/** Its headers say which Night it shows and which Version drew it. @param {string} root */
export const keptTable = (root) => keptFile(root, TABLE);

/** @param {string} root */
export const dropTable = (root) => caches.delete(cacheName(root));

/** @param {string} root @param {string} html @param {string[]} files @param {Record<string, string>} about */
export async function keepTable(root, html, files, about) {
  const cache = await caches.open(cacheName(root));
  const headers = new Headers({ ...about, "Content-Type": "text/html; charset=utf-8" });
  for (const file of files) if (!(await keptFile(root, file))) await cache.add(file);
  // The server guards every reply alike, and a page cannot read its own headers.
  const served = await keptFile(root, files[0]);
  for (const name of ["Content-Security-Policy", "Referrer-Policy"]) headers.set(name, served?.headers.get(name) ?? "");
  await cache.put(TABLE, new Response(html, { headers }));
  const needed = [TABLE, ...files].map((path) => location.origin + path);
  for (const stored of await cache.keys()) if (!needed.includes(stored.url)) await cache.delete(stored);
}
