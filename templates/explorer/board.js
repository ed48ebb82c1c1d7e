// The board's shape, its defect and its holes.

import { byId, check, element, radios } from "./dom.js";
import { bindText, fileControls, row, textInput } from "./fields.js";
import { catalog } from "./server.js";
import { FIRST_DRAWING, toggleDrawnHole } from "./sketch.js";
import { shown } from "./stage.js";
import * as state from "./state.js";

/** What each shape was when it was last shown, or else what it starts as. */
const remembered = {
  k: { k: "5" },
  board: { board: "10x13" },
  drawing: { drawing: FIRST_DRAWING },
  file: catalog.boardFile ? { file: "true" } : null,
};
/** A board's file is the command line's, or one that the page was given as a region or as a matrix. */
const FILE_KEYS = ["file", "region", "from"];
const SHAPE_KEYS = ["k", "board", "drawing", ...FILE_KEYS];
/** What says how to read a matrix: its key, its name, its help and its default. */
const MATRIX_FIELDS = [
  ["which", "Which", "One of several boards in the file, counted from 1.", "last"],
  ["hole-label", "Hole label", "The label of the matrix's holes.", "none"],
  ["outside-label", "Outside label", "The label of the cells that lie outside the board.", "none"],
  ["bare-label", "Bare label", "The label of the cells that are not covered yet.", "none"],
];
/** All that names one board. */
const BOARD_KEYS = [...SHAPE_KEYS, "defect", "hole", ...MATRIX_FIELDS.map(([key]) => key)];
/** What goes by the cells of one board, and does not carry over to another. */
const CLEARED = { defect: null, hole: null, crop: null, step: null };

/** Where the defect lies, in shares of the side. It is finer than a cell, so k can go down and up. */
let anchor = null;

const shapeKey = () => SHAPE_KEYS.find((key) => state.get(key) !== null);
const shape = () => (FILE_KEYS.includes(shapeKey()) ? "file" : shapeKey());
const isTiledFile = () => shapeKey() === "from" || (shapeKey() === "file" && catalog.boardFile?.isTiled);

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

function replaceBoard(board) {
  const each = (value) => Object.fromEntries(BOARD_KEYS.map((key) => [key, value(key)]));
  if (shape()) remembered[shape()] = each(state.get);
  state.change({ ...each(() => null), ...CLEARED, ...board });
}

function chooseShape(name) {
  // Without a file yet, the board stays until one has been chosen.
  if (name === shape() || !remembered[name]) showFieldsOf(name);
  else replaceBoard(remembered[name]);
}

function showFieldsOf(name) {
  check("shape", name);
  for (const part of document.querySelectorAll("[data-shape]")) part.hidden = part.dataset.shape !== name;
}

/** `key` is `region` or `from`. */
export const useBoardFile = (key, name) => replaceBoard({ [key]: name });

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
  const fileName = () => state.get("region") ?? state.get("from") ?? catalog.boardFile?.arguments;
  const file = row("region", "File", "A region, or the matrix of a tiling.", fileControls("board", fileName));
  file.dataset.shape = "file";
  file.querySelector(".reset").remove();
  const ofMatrix = MATRIX_FIELDS.map(([key, name, help, usual]) => row(key, name, help, [input(key, usual)]));
  byId("board-fields").append(size, file, ...cells, ...ofMatrix);

  for (const radio of radios("shape")) radio.onchange = () => chooseShape(radio.value);
  const kInputs = [byId("field-k"), byId("k-number")];
  for (const kInput of kInputs) {
    kInput.max = catalog.limits.k;
    kInput.oninput = () => kInput.checkValidity() && setK(kInput.valueAsNumber);
    kInput.onchange = () => kInput.reportValidity();
  }

  state.watch(() => {
    showFieldsOf(shape());
    for (const field of cells) field.hidden = isTiledFile();
    // A matrix may leave its defect open.
    if (shapeKey() === "from") cells[0].hidden = false;
    random.hidden = isTiledFile();
    for (const field of ofMatrix) field.hidden = shapeKey() !== "from";
    file.dataset.key = shapeKey() === "from" ? "from" : "region";
    for (const kInput of kInputs) kInput.value = parseInt(state.get("k")) || 0;
  });
}
