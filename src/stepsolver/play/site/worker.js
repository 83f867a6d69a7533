// The solver under Pyodide. It reports its loading, and then answers one question at a time.
// BYTES is the size of all that it fetches.

import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

const plainFetch = fetch;
let loaded = 0;

// Pyodide fetches its own files, so this is the place to count them. It also wants a type for its
// WebAssembly that not every host sends.
self.fetch = async (address, options) => {
  const response = await plainFetch(address, options);
  if (!response.ok) {
    postMessage({ failure: `${response.url} gave status ${response.status}` });
    return response;
  }
  const counter = new TransformStream({
    transform(chunk, stream) {
      loaded += chunk.length;
      postMessage({ progress: loaded / BYTES });
      stream.enqueue(chunk);
    },
  });
  const headers = response.url.endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
  return new Response(response.body.pipeThrough(counter), { headers });
};

async function load() {
  const [python, packages] = await Promise.all([
    loadPyodide({ indexURL: new URL(".", location).href, createPyodideModule }),
    fetch("packages.zip").then((response) => response.arrayBuffer()),
  ]);
  python.unpackArchive(packages, "zip", { extractDir: python.sitePackages });
  return python.pyimport("stepsolver.play.standalone");
}

const fail = (error) => postMessage({ failure: String(error.message).trim().split("\n").at(-1) });

// Pyodide only logs some failures to fetch, and then waits for ever.
addEventListener("unhandledrejection", ({ reason }) => fail(reason));

load().then((solver) => {
  onmessage = ({ data: { route, body } }) => {
    try {
      postMessage({ reply: solver.answer(route, body) });
    } catch (error) {
      fail(error);
    }
  };
  postMessage({ ready: true });
}, fail);
