// The board's shape, its defect and its holes.

import { byId, check, element, radios } from "./dom.js";
import { bindText, row, textInput } from "./fields.js";
import { catalog } from "./server.js";
import { FIRST_DRAWING, toggleDrawnHole } from "./sketch.js";
import { shown } from "./stage.js";
import * as state from "./state.js";

/** What each shape was when it was last shown, or else what it starts as. */
const remembered = {
  k: { k: "5" },
  board: { board: "10x13" },
  drawing: { drawing: FIRST_DRAWING },
  file: { file: "true" },
};
const SHAPES = Object.keys(remembered);
/** What goes by the cells of one board, and does not carry over to another. */
const CLEARED = { defect: null, hole: null, crop: null, step: null };

/** Where the defect lies, in shares of the side. It is finer than a cell, so k can go down and up. */
let anchor = null;

const shape = () => SHAPES.find((key) => state.get(key) !== null);
const isTiledFile = () => shape() === "file" && catalog.boardFile?.isTiled;

/** A cell as it is typed. */
const nameOf = ({ row, col }) => `${row + shown.picture.origin},${col + shown.picture.origin}`;

export function moveDefect(cell) {
  if (isTiledFile()) return;
  const others = holes().filter((hole) => hole !== nameOf(cell));
  state.change({ defect: nameOf(cell), hole: others.join(" ") || null }, "defect");
}

export function toggleHole(cell) {
  if (isTiledFile()) return;
  if (shape() === "drawing") return toggleDrawnHole(cell, shown.drawing.corner);
  const name = nameOf(cell);
  // A defect that is there by default would leave as the count of cells changes.
  const defect = shown.picture.defect === null ? "none" : nameOf(shown.picture.defect);
  if (name === defect) return state.change({ defect: "none" });
  const others = holes().filter((hole) => hole !== name);
  const all = others.length < holes().length ? others : [...others, name];
  state.change({ defect, hole: all.join(" ") || null, step: null });
}

function holes() {
  return (state.get("hole") ?? "").replace(/\s*,\s*/g, ",").split(/[\s;]+/).filter(Boolean);
}

function chooseShape(key) {
  const old = shape();
  if (old) remembered[old] = { [old]: state.get(old), defect: state.get("defect"), hole: state.get("hole") };
  const others = Object.fromEntries(SHAPES.map((other) => [other, null]));
  state.change({ ...others, ...CLEARED, ...remembered[key] });
}

/** The defect keeps its place on the page. */
function setK(k) {
  const { defect, rows } = shown.picture ?? {};
  const cellOn = (side) => ({ row: Math.floor(anchor.y * side), col: Math.floor(anchor.x * side) });
  if (defect && (anchor === null || nameOf(cellOn(rows)) !== nameOf(defect))) {
    // A third of the way into a cell is on the edge of no smaller cell.
    anchor = { y: (defect.row + 1 / 3) / rows, x: (defect.col + 2 / 3) / rows };
  }
  state.change({ k, ...CLEARED, defect: defect ? nameOf(cellOn(2 ** k)) : null }, "k");
}

function moveDefectAtRandom() {
  if (!shown.picture) return;
  const draw = (count) => Math.floor(Math.random() * count);
  moveDefect({ row: draw(shown.picture.rows), col: draw(shown.picture.cols) });
}

function input(key, placeholder, write = (text) => state.change({ [key]: text.trim() ? text : null }, key)) {
  return bindText(textInput(placeholder), { read: () => state.get(key) ?? "", write });
}

export function addBoardControls() {
  const resize = (board) => state.change({ board, ...CLEARED }, "board");
  const size = row("board", "Size", "The rows and the columns, as in 5x9.", [input("board", "rows x columns", resize)]);
  size.dataset.shape = "board";
  size.querySelector(".reset").remove();
  const random = element("button", { id: "random-defect", title: "Random defect", "aria-label": "Random defect" });
  random.onclick = moveDefectAtRandom;
  const cells = [
    row("defect", "Defect", "The cell that stays uncovered, or none.", [input("defect", "row,col"), random]),
    row("hole", "Holes", "Further uncovered cells, with spaces between them, or auto for the few that keep the board from being tiled.", [input("hole", "row,col row,col")]),
  ];
  byId("board-fields").append(size, ...cells);

  for (const radio of radios("shape")) radio.onchange = () => chooseShape(radio.value);
  radios("shape").at(-1).parentElement.hidden = catalog.boardFile === null;
  byId("board-file").textContent = catalog.boardFile?.arguments ?? "";
  const kInputs = [byId("field-k"), byId("k-number")];
  for (const kInput of kInputs) {
    kInput.max = catalog.limits.k;
    kInput.oninput = () => kInput.checkValidity() && setK(kInput.valueAsNumber);
    kInput.onchange = () => kInput.reportValidity();
  }

  state.watch(() => {
    check("shape", shape());
    for (const part of document.querySelectorAll("[data-shape]")) part.hidden = part.dataset.shape !== shape();
    for (const field of cells) field.hidden = isTiledFile();
    for (const kInput of kInputs) kInput.value = parseInt(state.get("k")) || 0;
  });
}
