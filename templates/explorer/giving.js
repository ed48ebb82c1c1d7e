// Takes the files that the user picks or drops, and puts each to its use.

import { useBoardFile } from "./board.js";
import { byId } from "./dom.js";
import { filesFor, setOption } from "./fields.js";
import { copyOf, itemsOf, keepFile, listOf } from "./files.js";
import { chooseTemplate } from "./pickers.js";
import { showProblems } from "./problems.js";
import { catalog, optionOf, post } from "./server.js";
import { latestAnswer, upToDate } from "./stage.js";
import * as state from "./state.js";

const BOARD = "board";

/** `wanted` is a key of the state, or `BOARD`. Without it, the file's kind tells its use. A file joins
 * a list whose key is in `continued`, and otherwise begins it anew. */
async function give(original, wanted, continued) {
  const most = catalog.limits.fileBytes;
  if (original.size > most) {
    throw new Error(`${original.name} is over ${most / 2 ** 20} MiB, the limit in the page; give it to the command`);
  }
  const file = await copyOf(original).catch(() => {
    throw new Error(`${original.name} cannot be read; choose a file, not a folder`);
  });
  const purpose = await (await post("purpose", "", { name: file.name }, undefined, [file])).json();
  await keepFile(Object.assign(file, { values: purpose.values }));
  const key = wanted === BOARD ? purpose.boardKey : (wanted ?? purpose.key);
  const before = state.encoded();
  if (key === purpose.boardKey) useBoardFile(key, file.name);
  else if (key === "template") chooseTemplate(file.name);
  else if (optionOf(key)?.repeats && continued.has(key)) setOption(key, listOf([...itemsOf(filesFor(key)), file.name]));
  else setOption(key, file.name);
  continued.add(key);
  // The file may be a new version under its old name.
  if (state.encoded() === before) state.announce();
}

async function giveAll(files, wanted, adds) {
  const continued = new Set(adds ? [wanted] : []);
  // A template replaces the look, so it goes before a palette.
  const isTemplate = ({ name }) => /\.toml$/i.test(name);
  const errors = [];
  for (const file of files.sort((a, b) => isTemplate(b) - isTemplate(a))) {
    await give(file, wanted, continued).catch(({ message }) => errors.push({ severity: "error", field: null, message }));
  }
  if (errors.length === 0) return;
  // The answer to the other files would replace these messages.
  await upToDate();
  showProblems([...errors, ...latestAnswer().problems]);
}

/** Each choice waits for the one before, so that the later one holds. */
let earlier = Promise.resolve();

function giveInTurn(list, wanted, adds = false) {
  const files = [...list];
  earlier = earlier.then(() => giveAll(files, wanted, adds));
}

export function addGiving() {
  const chooser = byId("chooser");
  document.addEventListener("click", ({ target }) => {
    if (!target.matches("button[data-gives]")) return;
    chooser.onchange = () => giveInTurn(chooser.files, target.dataset.gives, "adds" in target.dataset);
    chooser.multiple = optionOf(target.dataset.gives)?.repeats ?? false;
    chooser.value = "";
    chooser.click();
  });

  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const showDropping = (isDropping) => document.body.classList.toggle("dropping", isDropping);
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    showDropping(true);
  });
  document.addEventListener("dragleave", ({ relatedTarget }) => relatedTarget ?? showDropping(false));
  document.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    showDropping(false);
    const { files } = event.dataTransfer;
    const button = (event.target.closest("#board") ?? event.target.closest(".field"))?.querySelector("[data-gives]");
    giveInTurn(files, files.length === 1 ? button?.dataset.gives : undefined);
  });
}
