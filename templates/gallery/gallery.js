// What the program says about this gallery.
// A cell is { row, col }, counted from 0.

const byId = id => document.getElementById(id);
const gallery = JSON.parse(byId("data").textContent);

/** The whole board. Each such region is its first cell and its size. */
const wholeBoard = { row: 0, col: 0, rows: gallery.rows, cols: gallery.cols };

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const percent = fraction => `${100 * fraction}%`;
const grouped = number => number.toLocaleString("en-US");

const isSameCell = (a, b) => a.row === b.row && a.col === b.col;
const comesBefore = (a, b) => a.row < b.row || (a.row === b.row && a.col < b.col);

function isWithin(cell, region) {
  const down = cell.row - region.row;
  const right = cell.col - region.col;
  return down >= 0 && down < region.rows && right >= 0 && right < region.cols;
}

function nearestOnBoard(cell) {
  return { row: clamp(cell.row, 0, gallery.rows - 1), col: clamp(cell.col, 0, gallery.cols - 1) };
}

function createElement(tag, className) {
  return Object.assign(document.createElement(tag), className && { className });
}

/** Unlike `disabled`, this leaves the keyboard's focus where it is. */
function setEnabled(control, isEnabled) {
  control.setAttribute("aria-disabled", !isEnabled);
}

function onPress(id, action) {
  byId(id).addEventListener("click", event => {
    if (byId(id).getAttribute("aria-disabled") !== "true") action(event);
  });
}

/** Whether at least half of it is in the window, or it fills half of that. */
function isMostlyInView(element) {
  const box = element.getBoundingClientRect();
  const inView = Math.min(box.bottom, innerHeight) - Math.max(box.top, 0);
  return inView >= Math.min(box.height, innerHeight) / 2;
}

/** Whether a key that was pressed is meant for the board. One that is out of sight must not change. */
function isForBoard(event) {
  const isForBrowser = event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input");
  return !isForBrowser && isMostlyInView(byId("board"));
}
