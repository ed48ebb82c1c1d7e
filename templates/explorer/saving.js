// Saves the picture, the template and a drawn region as downloads, and copies the command.

import { byId, copyText, element } from "./dom.js";
import { commitTyping, isTyping } from "./fields.js";
import { showProblems } from "./problems.js";
import { catalog, post } from "./server.js";
import { isBusy, latestAnswer, onAnswer, upToDate } from "./stage.js";
import * as state from "./state.js";

/** How long a button says what it has done, and how long a browser has to start a download. */
const CONFIRMATION_MS = 1500;
const DOWNLOAD_MS = 60_000;
const TEMPLATE_FILE = "template.toml";

/** For each button that saves, the state that it is busy with or has just saved, and what it says then. */
const jobs = new Map();

function download(name, content) {
  const address = URL.createObjectURL(content);
  element("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), DOWNLOAD_MS);
}

/** Waits for the answer to all that has been typed. */
async function settled() {
  commitTyping();
  await upToDate();
  return latestAnswer();
}

/** `make` gives a file's name and content for an answer, or nothing. A double click saves once. */
async function save(button, make) {
  commitTyping();
  const job = { state: state.encoded(), label: "Saving…" };
  if (jobs.get(button)?.state === job.state) return;
  jobs.set(button, job);
  update();
  const end = () => jobs.get(button) === job && jobs.delete(button) && update();
  const file = await make(await settled()).catch(({ message }) => {
    const problems = latestAnswer().problems;
    const isNew = !problems.some((problem) => message.includes(problem.message));
    if (isNew) showProblems([{ severity: "error", field: "format", message }, ...problems]);
  });
  if (!file) return end();
  download(...file);
  job.label = "Saved";
  update();
  setTimeout(end, CONFIRMATION_MS);
}

const fetched = async (path, name) => [name, await (await post(path, state.encoded())).blob()];

const SAVERS = {
  save: async ({ canSave }) => canSave && fetched("picture", `${catalog.fileStem}.${format()}`),
  "save-template": async ({ command }) => command && fetched("template", TEMPLATE_FILE),
  "save-region": async ({ drawing }) => drawing && [drawing.file, new Blob([drawing.text])],
};

async function copy() {
  const { command } = await settled();
  if (!command) return;
  const button = byId("copy");
  button.textContent = (await copyText(command, byId("command"))) ? "Copied" : "Press Ctrl-C";
  setTimeout(() => (button.textContent = "Copy command"), CONFIRMATION_MS);
}

const format = () => state.get("format") ?? catalog.formats[0];
const nameOf = (extension) => ({ tex: "TikZ", tif: "TIFF" })[extension] ?? extension.toUpperCase();

function update() {
  const answer = latestAnswer();
  byId("field-format").value = format();
  // A correction may be on its way, and a click then waits for its answer.
  const isFinal = !isBusy() && !isTyping();
  byId("save").disabled = isFinal && !answer.canSave;
  byId("copy").disabled = byId("save-template").disabled = isFinal && !answer.command;
  const name = (id, usual) => (byId(id).textContent = jobs.get(id)?.label ?? usual);
  name("save", `Save ${nameOf(format())}`);
  name("save-template", "Save template");
  // Its lines break between options, and not at their hyphens.
  const options = answer.command?.split(/(?<= )(?=-)/) ?? [];
  if (byId("command").textContent !== options.join("")) {
    byId("command").replaceChildren(...options.map((option) => element("span", {}, option)));
  }
  byId("size").textContent = answer.size ?? "";
  byId("save-region").hidden = !answer.drawing;
  name("save-region", `Save ${answer.drawing?.file} for the command`);
}

export function addSaving() {
  const formats = byId("field-format");
  formats.append(...catalog.formats.map((value) => element("option", { value }, nameOf(value))));
  formats.oninput = () => state.change({ format: formats.value });
  for (const [id, make] of Object.entries(SAVERS)) byId(id).onclick = () => save(id, make);
  byId("copy").onclick = copy;
  document.addEventListener("input", update);
  document.addEventListener("focusout", update);
  state.watch(update);
  onAnswer(update);
}
