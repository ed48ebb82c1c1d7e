// The board's shape, its defect, its holes and its tiles.

import { isChess, isRead, isSame, places, written } from "./cells.js";
import { byId, check, element, radios } from "./dom.js";
import { bindText, fileControls, row, textInput } from "./fields.js";
import { setOwnProblem } from "./problems.js";
import { setK, setRectangle } from "./resizing.js";
import { catalog, post } from "./server.js";
import { FIRST_DRAWING, isDrawn, toggleDrawnHole } from "./sketch.js";
import { onAnswer, shown } from "./stage.js";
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
const BOARD_KEYS = [...SHAPE_KEYS, "defect", "hole", "tiles", "tiling", "crop", ...MATRIX_FIELDS.map(([key]) => key)];

const shapeKey = () => SHAPE_KEYS.find((key) => state.get(key) !== null);
const shape = () => (FILE_KEYS.includes(shapeKey()) ? "file" : (shapeKey() ?? "k"));
const isTiledFile = () => shapeKey() === "from" || (shapeKey() === "file" && catalog.boardFile?.isTiled);

/** Whether the preview is of the state's board, so that its cells mean something. A pad's always do. */
export function isBoardShown() {
  const old = new URLSearchParams(shown.state ?? "");
  return SHAPE_KEYS.every((key) => (key === "drawing" ? old.has(key) === (state.get(key) !== null) : old.get(key) === state.get(key)));
}

export function moveDefect(cell) {
  if (isTiledFile() || (shape() === "drawing" && !isDrawn(cell))) return;
  const holes = places().holes.filter((hole) => !isSame(hole, cell));
  state.change(written({ holes, defect: cell }), "defect");
}

export function toggleHole(cell) {
  if (isTiledFile()) return;
  const { defect: typed, holes } = places();
  // A defect that is there by default would leave as the count of cells changes.
  const defect = isRead(typed) || typed === "none" ? typed : (shown.picture.defect ?? "none");
  const others = holes.filter((hole) => !isSame(hole, cell));
  if (isSame(defect, cell)) state.change({ step: null, defect: "none" });
  else if (others.length < holes.length) state.change(written({ holes: others }));
  else if (shape() === "drawing") toggleDrawnHole(cell);
  else state.change({ step: null, ...written({ defect, holes: [...holes, cell] }) });
}

function replaceBoard(board) {
  const each = (value) => Object.fromEntries(BOARD_KEYS.map((key) => [key, value(key)]));
  if (shape()) remembered[shape()] = each(state.get);
  state.change({ ...each(() => null), step: null, ...board });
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

async function moveDefectAtRandom() {
  const [asked, [seed]] = [state.encoded(), crypto.getRandomValues(new Uint32Array(1))];
  // Whatever fails here fails in the preview too, which reports it.
  const roll = await post("die", asked, { seed }).then((response) => response.json(), () => null);
  if (roll && state.matches(asked, ["defect", ...state.VIEW_KEYS])) state.change(roll, "defect");
}

/** A first digit may be that of a larger number, so it waits for Enter. */
function addKControls() {
  const [slider, number, most] = [byId("field-k"), byId("k-number"), catalog.limits.k];
  slider.max = number.max = most;
  slider.oninput = () => setK(slider.valueAsNumber);
  const write = (text) => {
    setOwnProblem("k", number.checkValidity() ? null : `Size k is a whole number from 0 to ${most}, so “${text}” is not applied`);
    if (number.checkValidity()) setK(number.valueAsNumber);
  };
  // Without a k of its own, the state has that which suits its image.
  const read = () => String(parseInt(state.get("k") ?? shown.picture?.k) || 0);
  bindText(number, { read, write, isComplete: (text) => text.length > 1 });
  onAnswer(() => {
    if (state.get("k") === null && document.activeElement !== number) slider.value = number.value = read();
  });
  state.watch(() => {
    slider.value = read();
    setOwnProblem("k", null);
  });
}

/** The proof is for the usual tiling with one defect, so it ends with any other. */
function writeKey(key, text) {
  const endsProof = key === "defect" ? /none/i.test(text) : text.trim() !== "";
  state.change({ ...(endsProof && { step: null }), [key]: text.trim() ? text : null }, key);
}

function input(key, placeholder, write = (text) => writeKey(key, text)) {
  return bindText(textInput(placeholder), { read: () => state.get(key) ?? "", write });
}

export function addBoardControls() {
  const size = row("board", "Size", "The rows and the columns, as in 5x9; or aztec:5, stairs:9, disk:40 or chair:3.", [input("board", "rows x columns", setRectangle)]);
  size.dataset.shape = "board";
  size.querySelector(".reset").remove();
  const random = element("button", { id: "random-defect", title: "Random defect", "aria-label": "Random defect" });
  random.onclick = moveDefectAtRandom;
  const cells = [
    row("defect", "Defect", "The cell that stays uncovered, or none.", [input("defect", "row,col"), random]),
    row("hole", "Holes", "Further uncovered cells, with spaces between them, or auto for the few that keep the board from being tiled.", [input("hole", "row,col row,col")]),
    row("tiles", "Tiles", "Any of l, i, domino and monomino, with commas between them.", [input("tiles", "l")]),
    row("tiling", "Tiling", "The number of one among all tilings, from 1, or random.", [input("tiling", "the usual one")]),
  ];
  const fileName = () => state.get("region") ?? state.get("from") ?? catalog.boardFile?.arguments;
  const file = row("region", "File", "A region, or the matrix of a tiling.", fileControls("board", fileName));
  file.dataset.shape = "file";
  file.querySelector(".reset").remove();
  const ofMatrix = MATRIX_FIELDS.map(([key, name, help, usual]) => row(key, name, help, [input(key, usual)]));
  byId("board-fields").append(size, file, ...cells, ...ofMatrix);

  for (const radio of radios("shape")) radio.onchange = () => chooseShape(radio.value);
  addKControls();

  state.watch(() => {
    showFieldsOf(shape());
    for (const field of cells) field.hidden = isTiledFile();
    // A matrix may leave its defect open, and have other tiles.
    if (shapeKey() === "from") cells[0].hidden = cells[2].hidden = false;
    random.hidden = isTiledFile();
    for (const field of ofMatrix) field.hidden = shapeKey() !== "from";
    file.dataset.key = shapeKey() === "from" ? "from" : "region";
    byId("field-defect").placeholder = isChess() ? "c3" : "row,col";
    byId("field-hole").placeholder = isChess() ? "c3 f6" : "row,col row,col";
  });
}
