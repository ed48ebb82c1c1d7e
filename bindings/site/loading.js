// Fetches the WebAssembly module, and shows how far that has got.

import { MODULE_BYTES } from "./size.js";

const progress = document.querySelector("#loading > progress");
const message = document.querySelector("#loading > p");

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

function show(received) {
  Object.assign(progress, { hidden: false, max: MODULE_BYTES, value: received });
  message.className = "current";
  message.textContent = `Loading the renderer: ${megabytes(received)} of ${megabytes(MODULE_BYTES)} MB`;
}

/** A host may compress the file and give it any type, so neither header is relied on. */
async function download() {
  const response = await fetch(new URL("triomino.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the host answered ${response.status} for triomino.wasm`);
  const reader = response.body.getReader();
  const chunks = [];
  let received = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    show((received += next.value.length));
  }
  return new Blob(chunks).arrayBuffer();
}

export async function loadModule() {
  show(0);
  try {
    return await WebAssembly.compile(await download());
  } catch (error) {
    progress.hidden = true;
    message.textContent = `The renderer did not load (${error.message}). Reload the page, or copy the whole site to the host again.`;
    throw error;
  }
}
