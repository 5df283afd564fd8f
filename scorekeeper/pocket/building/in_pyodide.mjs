// Runs a step of steps.py in the Python that the phone will run, since bytecode belongs to one version.
// Usage: node in_pyodide.mjs FOLDER STEP, where FOLDER holds pyodide/ and becomes /work.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, step] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide", "pyodide.mjs")).href);
  // With one hash seed, the same source gives the same bytes, and a phone does not download them again.
  // Without the columns that a traceback underlines, bytecode is a fifth smaller.
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
  pyodide.mountNodeFS("/work", folder);
  pyodide.runPython(readFileSync(new URL("steps.py", import.meta.url), "utf8"));
  pyodide.globals.get(step)();
} catch (error) {
  console.error(error.message); // Left to itself, Node would quote a megabyte-long line of Pyodide.
  process.exit(1);
}
