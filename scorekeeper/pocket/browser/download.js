// Bringing the site's latest build into a cache. What an earlier build or an interrupted download has is kept.

import { buildCaches, cacheOf, LISTING, wholeBuilds } from "./builds.js";
import { named, SITE } from "./site.js";

const STALLED_MS = 60000;

/** @typedef {(done: number, total: number) => void} OnProgress */

/** Resolves to whether a build now waits behind the one in use. @param {OnProgress} onProgress */
export async function download(onProgress) {
  return navigator.locks.request(named("download"), () => fetchLatest(onProgress));
}

/** @param {OnProgress} onProgress */
async function fetchLatest(onProgress) {
  const listing = await get(LISTING, () => {});
  /** @type {Build} */
  const latest = JSON.parse(await listing.text());
  const whole = await wholeBuilds();
  const [inUse] = whole;
  const isOlder = inUse && latest.schema < inUse.schema; // It could not open this phone's database.
  const wanted = isOlder ? inUse : latest;
  if (!whole.some((build) => build.id === wanted.id)) await fill(wanted, onProgress);
  for (const name of await buildCaches()) {
    if (name !== cacheOf(wanted.id) && name !== cacheOf(inUse?.id)) await caches.delete(name);
  }
  return Boolean(inUse) && wanted.id !== inUse.id;
}

/** @param {Build} build @param {OnProgress} onProgress */
async function fill(build, onProgress) {
  const cache = await caches.open(cacheOf(build.id));
  const total = build.files.reduce((sum, file) => sum + file.bytes, 0);
  let done = 0;
  const advance = (/** @type {number} */ bytes) => onProgress((done += bytes), total);
  for (const file of build.files) {
    const url = new URL(file.path, SITE);
    const held = await alreadyHere(url, file.sha256);
    if (held) advance(file.bytes);
    const content = held ?? (await unpack(await get(new URL(`packs/${file.sha256}.bin`, SITE), advance), file.sha256));
    await cache.put(url, new Response(content, { headers: { "Content-Type": file.type, ETag: file.sha256 } }));
  }
  await cache.put(LISTING, new Response(JSON.stringify(build)));
}

/** @param {URL} url @param {string} sha256 */
async function alreadyHere(url, sha256) {
  for (const cacheName of await buildCaches()) {
    const found = await caches.match(url, { cacheName });
    if (found?.headers.get("ETag") === sha256) return found.arrayBuffer();
  }
  return null;
}

/** From the host, past every cache. @param {URL} url @param {(bytes: number) => void} advance */
async function get(url, advance) {
  const controller = new AbortController();
  const giveUpLater = () => setTimeout(() => controller.abort(), STALLED_MS);
  let timer = giveUpLater();
  const response = await fetch(`${url}?download`, { cache: "no-store", signal: controller.signal });
  if (!response.ok || !response.body) throw new Error(`${url.pathname} gave ${response.status}.`);
  const reader = response.body.getReader();
  const chunks = [];
  for (let chunk; (chunk = (await reader.read()).value); ) {
    clearTimeout(timer);
    timer = giveUpLater();
    chunks.push(chunk);
    advance(chunk.length);
  }
  clearTimeout(timer);
  return new Response(new Blob(chunks));
}

/** @param {Response} pack @param {string} sha256 */
async function unpack(pack, sha256) {
  const content = await new Response(pack.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  const found = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (found !== sha256) throw new Error("A file was damaged on its way.");
  return content;
}
