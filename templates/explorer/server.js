// Questions to the explorer, wherever that runs.

import { send } from "./backend.js";
import { filesOf, ignoreFile } from "./files.js";

/** The statuses for a file that must be sent again, and for work that is left to the command. */
const FILE_MISSING = 409;
const TOO_MUCH_WORK = 503;

/** The options, templates, formats and limits, and what the command line gave. */
export const catalog = await send("catalog", "", {}).then(
  (response) => response.json(),
  (error) => {
    document.querySelector("#loading > p").textContent = `The page did not start: ${error.message}`;
    throw error;
  },
);
// The command line's template goes before one of that name from an earlier visit.
for (const { name } of catalog.templates) ignoreFile(name);

export const optionOf = (key) => catalog.options.find((option) => option.key === key);

/** For each file that has been sent, or is on its way, the promise of that. */
const sent = new WeakMap();

function sendOnce(file) {
  const forget = (error) => {
    sent.delete(file);
    throw error;
  };
  if (!sent.has(file)) sent.set(file, send(`file?id=${file.id}`, file.content, {}).catch(forget));
  return sent.get(file);
}

/** Sends a state, and the `files` that it names. It fails with the explorer's own message. */
export async function post(path, state, query = {}, signal = undefined, files = filesOf(state)) {
  const parameters = new URLSearchParams(query);
  for (const { id, name } of files) parameters.append("file", `${id}/${name}`);
  const ask = async () => {
    await Promise.all(files.map(sendOnce));
    return send(`${path}?${parameters}`, state, { signal, seconds: catalog.limits.seconds });
  };
  let response = await ask();
  if (response.status === FILE_MISSING) {
    files.forEach((file) => sent.delete(file));
    response = await ask();
  }
  if (response.ok) return response;
  throw Object.assign(new Error(await response.text()), { isTooMuchWork: response.status === TOO_MUCH_WORK });
}
