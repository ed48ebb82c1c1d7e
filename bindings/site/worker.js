// Answers one question at a time. Its first message is the compiled module.

import { instantiate } from "./module.js";

async function answer(call, { target, body, files }) {
  const explore = (target, body) => call("explore", target, body, navigator.platform);
  for (const [id, content] of files) explore(`/file?id=${id}`, new Uint8Array(await content.arrayBuffer()));
  const bytes = explore(target, body);
  postMessage({ status: bytes[0] + 256 * bytes[1], body: bytes.subarray(2) }, [bytes.buffer]);
}

/** The module traps when it runs out of memory, which gets `null`. The page then ends this worker. */
function reportFailure(error) {
  const isTooMuch = error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
  postMessage(isTooMuch ? null : new Error(error.message));
}

onmessage = ({ data: module }) => {
  const started = instantiate(module);
  onmessage = ({ data }) => started.then((call) => answer(call, data)).catch(reportFailure);
};
