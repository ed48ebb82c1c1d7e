// Carries the page's questions to the WebAssembly module, in workers. It takes the place of the
// file that asks `triomino explore`, and nothing leaves the browser.

import { Lane } from "./lane.js";
import { loadModule } from "./loading.js";

/** The module lives as long as the page. */
export const MAY_STOP = false;

const module = await loadModule();

/** The page's files, by id. */
const files = new Map();
/** The preview has a worker to itself, so that a long save or the small pictures never hold it up. */
const [front, back] = [new Lane(module, files), new Lane(module, files)];
const IN_FRONT = ["catalog", "preview", "piece", "purpose", "command", "die"];

/** The response to `body` at `target`, which is a path and a query. It may take that many `seconds`. */
export async function send(target, body, { signal, seconds }) {
  const [path, query] = target.split("?");
  const parameters = new URLSearchParams(query);
  if (path === "file") {
    const id = parameters.get("id");
    files.set(id, body);
    for (const lane of [front, back]) lane.sentFiles.delete(id);
    return new Response();
  }
  const fileIds = parameters.getAll("file").map((file) => file.split("/")[0]);
  const lane = IN_FRONT.includes(path) ? front : back;
  const answer = await lane.ask({ target: `/${target}`, body, fileIds }, signal, seconds);
  return new Response(answer.body, { status: answer.status });
}
