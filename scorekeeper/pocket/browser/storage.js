// The durable copy of the database, in IndexedDB. It is kept in blocks, so that a tap writes only what it changed.
// A write names the revision that it follows, and is refused if another tab got there first.

import { named } from "./site.js";

const BLOCK = 16384;
const BLOCKS = IDBKeyRange.bound(0, Infinity);

/** @type {Head} */
const NOTHING = { revision: "", session: "{}", blocks: 0 };

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(named("nights"));
    opening.onupgradeneeded = () => opening.result.createObjectStore("all");
    opening.onsuccess = () => {
      opening.result.onversionchange = () => opening.result.close();
      resolve(opening.result);
    };
    opening.onerror = () => reject(opening.error);
  });
}

/** Safari drops connections while a phone sleeps, so this may need a new one. @param {IDBTransactionMode} mode */
async function begin(mode) {
  const attempt = async () => (await (connection ??= connect())).transaction("all", mode, { durability: "strict" });
  return attempt().catch(() => {
    connection = null;
    return attempt();
  });
}

/**
 * Resolves once the transaction is on the disk.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore, head: Head) => () => T} work It returns how to read its result.
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  const transaction = await begin(mode);
  const store = transaction.objectStore("all");
  return new Promise((resolve, reject) => {
    const head = store.get("head");
    head.onsuccess = () => {
      const result = work(store, head.result ?? NOTHING);
      transaction.oncomplete = () => resolve(result());
    };
    transaction.onabort = () => {
      connection = null;
      transaction.db.close();
      reject(transaction.error ?? new Error("The browser’s storage failed."));
    };
  });
}

export const storedRevision = () => transact("readonly", (_, head) => () => head.revision);

/** The file is empty until something has been stored. */
export function load() {
  return transact("readonly", (store, head) => {
    const reading = store.getAll(BLOCKS);
    return () => ({ ...head, file: joined(reading.result) });
  });
}

/** @param {Bytes[]} blocks */
function joined(blocks) {
  const file = new Uint8Array(blocks.reduce((sum, block) => sum + block.length, 0));
  blocks.forEach((block, number) => file.set(block, number * BLOCK));
  return file;
}

/** @returns {Promise<Screens | undefined>} */
export function storedScreens() {
  return transact("readonly", (store) => {
    const reading = store.get("screens");
    return () => reading.result;
  });
}

/** @param {string} revision The one that they were drawn from. @param {Screens} screens */
export function saveScreens(revision, screens) {
  return transact("readwrite", (store, head) => {
    if (head.revision === revision) store.put(screens, "screens");
    return () => {};
  });
}

export function erase() {
  return transact("readwrite", (store) => {
    store.clear();
    return () => {};
  });
}

/** Pages that one build drew do not go with the next one's scripts. */
export function dropScreens() {
  return transact("readwrite", (store) => {
    store.delete("screens");
    return () => {};
  });
}

/**
 * Resolves to false, having stored nothing, if `before` is no longer what is stored.
 * @param {{revision: string, file: Bytes}} before
 * @param {{revision: string, file: Bytes, session: string}} after
 * @param {Screens} screens
 */
export function save(before, { revision, file, session }, screens) {
  const blocks = Math.ceil(file.length / BLOCK);
  return transact("readwrite", (store, head) => {
    if (head.revision !== before.revision) return () => false;
    for (let number = 0; number < blocks; number++) {
      const [old, block] = [before.file, file].map((each) => each.subarray(number * BLOCK, (number + 1) * BLOCK));
      if (!isSame(old, block)) store.put(block.slice(), number); // Without the copy, the whole file would be stored.
    }
    if (blocks < head.blocks) store.delete(IDBKeyRange.bound(blocks, Infinity));
    store.put({ revision, session, blocks }, "head");
    store.put(screens, "screens");
    return () => true;
  });
}

/** Four bytes at a time, since a tap compares the whole file. @param {Bytes} one @param {Bytes} other */
export function isSame(one, other) {
  if (one.length !== other.length) return false;
  const [ours, theirs] = [one, other].map((each) => new Int32Array(each.buffer, each.byteOffset, each.length / 4));
  for (let at = 0; at < ours.length; at++) if (ours[at] !== theirs[at]) return false;
  return true;
}
