// Saves the picture, the template and a drawn region as downloads, and copies the command.

import { byId, element } from "./dom.js";
import { showProblems } from "./problems.js";
import { catalog, post } from "./server.js";
import { latestAnswer, onAnswer, upToDate } from "./stage.js";
import * as state from "./state.js";

/** How long a button says what it has done, and how long a browser has to start a download. */
const CONFIRMATION_MS = 1500;
const DOWNLOAD_MS = 60_000;
const TEMPLATE_FILE = "template.toml";

let isSaving = false;

function download(name, content) {
  const address = URL.createObjectURL(content);
  element("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), DOWNLOAD_MS);
}

async function save(path, name) {
  if (isSaving) return;
  isSaving = true;
  update();
  try {
    download(name, await (await post(path, state.encoded())).blob());
  } catch (error) {
    showProblems([{ severity: "error", field: "format", message: error.message }, ...latestAnswer().problems]);
  }
  isSaving = false;
  update();
}

async function saveRegion() {
  await upToDate();
  const { drawing } = latestAnswer();
  if (drawing) download(drawing.file, new Blob([drawing.text]));
}

async function copy() {
  await upToDate();
  const { command } = latestAnswer();
  if (!command) return;
  const button = byId("copy");
  try {
    await navigator.clipboard.writeText(command);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(byId("command"));
    button.textContent = "Press Ctrl-C";
  }
  setTimeout(() => (button.textContent = "Copy command"), CONFIRMATION_MS);
}

const format = () => state.get("format") ?? catalog.formats[0];
const nameOf = (extension) => ({ tex: "TikZ", tif: "TIFF" })[extension] ?? extension.toUpperCase();

function update() {
  const answer = latestAnswer();
  byId("field-format").value = format();
  byId("save").disabled = !answer.canSave;
  byId("save").textContent = isSaving ? "Saving…" : `Save ${nameOf(format())}`;
  byId("copy").disabled = !answer.command;
  byId("save-template").disabled = !answer.palette;
  // Its lines break between options, and not at their hyphens.
  const options = answer.command?.split(/(?<= )(?=-)/) ?? [];
  byId("command").replaceChildren(...options.map((option) => element("span", {}, option)));
  byId("size").textContent = answer.size ?? "";
  byId("save-region").hidden = !answer.drawing;
  byId("save-region").textContent = `Save ${answer.drawing?.file} for the command`;
}

export function addSaving() {
  const formats = byId("field-format");
  formats.append(...catalog.formats.map((value) => element("option", { value }, nameOf(value))));
  formats.onchange = () => state.change({ format: formats.value });
  byId("save").onclick = () => save("picture", `${catalog.fileStem}.${format()}`);
  byId("save-template").onclick = () => save("template", TEMPLATE_FILE);
  byId("save-region").onclick = saveRegion;
  byId("copy").onclick = copy;
  state.watch(update);
  onAnswer(update);
}
