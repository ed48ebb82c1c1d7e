// The cells that the state names: the defect, the holes and the crop. Their text follows the options
// `one-based` and `coordinates`, so an edit reads them, and writes them again afterward.

import { shown } from "./stage.js";
import * as state from "./state.js";

const LETTERS = 26;
const A = "a".charCodeAt(0);

/** The `rows` and `cols` of the board or of the pad, or `null` if its field cannot be read. */
export function boardSize() {
  const square = (side) => ({ rows: side, cols: side });
  const [k, board, drawing] = ["k", "board", "drawing"].map(state.get);
  if (k !== null) return /^\s*\d{1,2}\s*$/.test(k) ? square(2 ** Number(k)) : null;
  if (drawing !== null) {
    const rows = drawing.split("/");
    return square(Math.max(rows.length, ...rows.map((row) => row.length)));
  }
  if (board !== null) {
    const [, family, order] = board.toLowerCase().match(/^\s*([a-z]+)\s*:\s*(\d{1,4})\s*$/) ?? [];
    if (family) return square({ aztec: 2 * order, chair: 2 * 2 ** order }[family] ?? Number(order));
    const [, rows, cols] = board.match(/^\s*([1-9]\d*)\s*[x×]\s*([1-9]\d*)\s*$/i) ?? [];
    return rows ? { rows: Number(rows), cols: Number(cols) } : null;
  }
  // An image may cover only a part of its board.
  if (Number.isInteger(shown.picture?.k)) return square(2 ** shown.picture.k);
  return shown.picture && { rows: shown.picture.extent.height, cols: shown.picture.extent.width };
}

const origin = () => Number(state.isOn(state.effective("one-based")));
export const isChess = () => state.effective("coordinates")?.trim().toLowerCase() === "chess";

/** The columns a to z, and then aa. */
const letters = (col) => (col < LETTERS ? "" : letters(Math.floor(col / LETTERS) - 1)) + String.fromCharCode(A + (col % LETTERS));

/** A cell as it is typed. */
export function nameOf({ row, col }) {
  const size = boardSize();
  return isChess() && row < size?.rows ? `${letters(col)}${size.rows - row}` : `${row + origin()},${col + origin()}`;
}

/** The cell of that name. Any other text, such as `none`, is given back as it is. */
function cellOf(name) {
  const [, row, col] = name.match(/^\s*(\d+)\s*,\s*(\d+)\s*$/) ?? [];
  const [, file, rank] = name.toLowerCase().match(/^\s*([a-z]+)(\d+)\s*$/) ?? [];
  const column = () => [...file].reduce((sum, letter) => sum * LETTERS + letter.charCodeAt(0) - A + 1, 0) - 1;
  const cell = row ? { row: row - origin(), col: col - origin() } : file && { row: boardSize()?.rows - rank, col: column() };
  return cell?.row >= 0 && cell.col >= 0 ? cell : name;
}

function windowOf(text) {
  const [row, col, height, width] = /^\s*\d+(\s*,\s*\d+){3}\s*$/.test(text) ? text.split(",").map(Number) : [];
  return row >= origin() && col >= origin() ? { x: col - origin(), y: row - origin(), width, height } : text;
}

/** Whether a place could be read. */
export const isRead = (place) => place !== null && typeof place === "object";
export const isSame = (a, b) => isRead(a) && isRead(b) && a.row === b.row && a.col === b.col;

/** The `defect` and the `crop`, each `null` if it is not given, and the `holes`. */
export function places() {
  const read = (key, parse) => (state.get(key) === null ? null : parse(state.get(key)));
  const holes = (state.get("hole") ?? "").replace(/\s*,\s*/g, ",").split(/[\s;]+/).filter(Boolean);
  return { defect: read("defect", cellOf), holes: holes.map(cellOf), crop: read("crop", windowOf) };
}

/** The changes that put those of the places that are given into the state. */
export function written({ defect, holes, crop }) {
  const name = (place) => (isRead(place) ? nameOf(place) : place);
  const changes = {};
  if (defect !== undefined) changes.defect = name(defect);
  if (holes !== undefined) changes.hole = [...new Set(holes.map(name))].join(" ") || null;
  if (crop !== undefined) {
    changes.crop = isRead(crop) ? [crop.y + origin(), crop.x + origin(), crop.height, crop.width].join(",") : crop;
  }
  return changes;
}

/** Makes `changes`. If cells get other names by that, the state goes on naming the same cells. */
export function changeKeepingCells(changes, gesture = null) {
  const [kept, naming] = [places(), () => [origin(), isChess(), boardSize()?.rows].join()];
  const renames = changes.k === null || state.supposing(changes, naming) === naming() ? {} : state.supposing(changes, () => written(kept));
  state.change({ ...renames, ...changes }, gesture);
}
