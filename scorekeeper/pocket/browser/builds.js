// Each build has a cache of its own, which is whole once it holds build.json. The oldest whole one is in use, so a new
// build takes over only when the one before it is deleted.

import { named, SITE } from "./site.js";

export const LISTING = new URL("build.json", SITE);

/** @param {string} id */
export const cacheOf = (id) => named(`build ${id}`);

/** Oldest first. */
export const buildCaches = async () => (await caches.keys()).filter((name) => name.startsWith(cacheOf("")));

/** The one in use, and then any that waits. */
export async function wholeBuilds() {
  const listings = await Promise.all((await buildCaches()).map((cacheName) => caches.match(LISTING, { cacheName })));
  /** @type {Build[]} */
  const builds = await Promise.all(listings.flatMap((listing) => (listing ? [listing.json()] : [])));
  return builds;
}
