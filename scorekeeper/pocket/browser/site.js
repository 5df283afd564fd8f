// Where the site is. One host may have several under different paths, and each keeps its own nights.

// The page may have any address, but its script is at the top of the site, as are the two workers.
const script = "document" in globalThis ? document.querySelector("script")?.src : location.href;

/** It ends with a slash. */
export const SITE = new URL(".", script);

/** The name of a store, a cache, a lock or a channel. @param {string} what */
export const named = (what) => `scorekeeper ${SITE.pathname} ${what}`;

/** @param {URL | Location} url */
export const addressOf = (url) => url.pathname + url.search;
