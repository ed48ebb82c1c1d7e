// Another k, or another size of the rectangle. The defect, the holes and the view are carried over.

import { boardSize, isRead, isSame, places, written } from "./cells.js";
import { clamp } from "./dom.js";
import * as state from "./state.js";

/** The `places` and the `size` before a run of resizes, so that going down and up again loses nothing. */
let original = null;
/** What the last resize left in the state. Any other edit of the board ends the run. */
let lastResult = null;

const fingerprint = () => ["k", "board", "defect", "hole", "crop"].map(state.get).join(" ");

/** `carry` gives the places on the new board, from the original ones and the two sizes. */
function resize(changes, gesture, carry) {
  if (fingerprint() !== lastResult) original = { places: places(), size: boardSize() };
  const carried = () => (boardSize() ? written(carry(original.places, original.size ?? boardSize(), boardSize())) : {});
  state.change({ ...state.supposing(changes, carried), ...changes }, gesture);
  lastResult = fingerprint();
}

/** Everything keeps its place on the page. */
function scaled({ defect, holes, crop }, from, to) {
  const factor = to.rows / from.rows;
  // A third of the way into a cell is on the edge of no smaller cell.
  const move = (cell) =>
    isRead(cell) ? { row: Math.floor((cell.row + 1 / 3) * factor), col: Math.floor((cell.col + 2 / 3) * factor) } : cell;
  const length = (cells) => clamp(Math.round(cells * factor), 1, to.rows);
  const start = (index, cells) => clamp(Math.floor(index * factor), 0, to.rows - length(cells));
  const view = ({ x, y, width, height }) => ({ x: start(x, width), y: start(y, height), width: length(width), height: length(height) });
  const others = holes.map(move).filter((hole) => !isSame(hole, move(defect)));
  return { defect: move(defect), holes: others, crop: isRead(crop) ? view(crop) : crop };
}

/** Everything keeps its cell, if the board still has that. */
function trimmed({ defect, holes, crop }, _, { rows, cols }) {
  const fits = (cell) => !isRead(cell) || (cell.row < rows && cell.col < cols);
  const kept = holes.filter(fits);
  // A defect that leaves no multiple of 3 gives way to the default.
  const spare = (rows * cols - kept.length - Number(isRead(defect))) % 3;
  const isInView = !isRead(crop) || (crop.y + crop.height <= rows && crop.x + crop.width <= cols);
  return { defect: fits(defect) && (spare === 0 || kept.length > 0) ? defect : null, holes: kept, crop: isInView ? crop : null };
}

export function setK(k) {
  const step = state.get("step") === null ? null : Math.min(Number(state.get("step")), k);
  resize({ step, "step-crop": null, k }, "k", scaled);
}

export const setRectangle = (board) => resize({ board }, "board", trimmed);
