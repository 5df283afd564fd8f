// Starting Python and the app in it, on a database that has been loaded.

import { SITE } from "./site.js";

const FOLDER = "/data";
const DATABASE = `${FOLDER}/scorekeeper.db`;
const [FILE_SIGNATURE, SIZE_AT, NAME_LENGTH_AT, HEADER_BYTES] = [0x04034b50, 18, 26, 30];

/** @param {string} name */
const urlOf = (name) => new URL(`python/${name}`, SITE).href;

/** @param {string} name */
const bytesOf = async (name) => new Uint8Array(await (await fetch(urlOf(name))).arrayBuffer());

/**
 * Python's own zipfile is not there yet, and would be ten times slower. These archives are not compressed.
 * @param {any} FS Emscripten's file system.
 * @param {Bytes} zip
 */
function unpack(FS, zip) {
  const [view, decoder, folders] = [new DataView(zip.buffer), new TextDecoder(), new Set()];
  for (let at = 0; view.getUint32(at, true) === FILE_SIGNATURE; ) {
    const nameEnd = at + HEADER_BYTES + view.getUint16(at + NAME_LENGTH_AT, true);
    const path = `/${decoder.decode(zip.subarray(at + HEADER_BYTES, nameEnd))}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    at = nameEnd + view.getUint32(at + SIZE_AT, true);
    FS.writeFile(path, zip.subarray(nameEnd, at), { canOwn: true });
  }
}

/** @typedef {(reason: unknown) => void} OnFatal */

/** If WebAssembly will not compile, Pyodide only logs that, and never finishes loading. @param {OnFatal} onFatal */
function watchCompiling(onFatal) {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...details) => {
    const compiling = instantiate(...details);
    compiling.catch(() => onFatal("This browser is too old to run it, or has too little memory free."));
    return compiling;
  };
}

/** @param {Promise<{file: Bytes}>} stored @param {OnFatal} onFatal For a failure that Python does not survive. */
export async function startPython(stored, onFatal) {
  watchCompiling(onFatal);
  const archives = Promise.all(["libraries.zip", "app.zip"].map(bytesOf));
  // eslint-disable-next-line no-restricted-syntax -- Pyodide is not joined to these modules.
  const { loadPyodide } = await import(urlOf("pyodide.mjs"));
  const fsInit = async (/** @type {unknown} */ FS) => (await archives).forEach((archive) => unpack(FS, archive));
  const python = await loadPyodide({ indexURL: urlOf(""), fsInit, env: { PYTHONPATH: "/lib/python3.14" } });
  const { FS } = python;
  python._api.on_fatal = onFatal;
  FS.mkdir(FOLDER);

  /** @param {Bytes} file */
  const writeDatabase = (file) => FS.writeFile(DATABASE, file.length ? file : FS.readFile("/prepared/empty.db"));
  writeDatabase((await stored).file);
  python.pyimport("gc").disable(); // Until the app has started.
  return {
    /** See tab.py. */
    tab: python.pyimport("scorekeeper.pocket.starting").start(SITE.href, FOLDER, "/prepared/templates"),
    writeDatabase,
    readDatabase: /** @type {() => Bytes} */ (() => FS.readFile(DATABASE)),
  };
}
