// The pad on which a region is drawn. The state has its rows, with `/` between them.

import { boardSize, isRead, places, written } from "./cells.js";
import { ARROWS, byId, checkedValue, clamp, counted, element, freshContext } from "./dom.js";
import { catalog } from "./server.js";
import { latestAnswer, onAnswer } from "./stage.js";
import * as state from "./state.js";

const [CELL, HOLE, OUTSIDE] = ["#", "X", "."];
const SIDES = [8, 12, 16, 24, 32, 48, catalog.limits.drawnSide];

/** A cross. */
export const FIRST_DRAWING = [3, 6, 3]
  .flatMap((count, band) => Array(count).fill(band === 1 ? "############" : "...######..."))
  .join("/");

const pad = byId("pad");
/** The cell that keys paint. */
const cursor = { row: 0, col: 0 };

/** The drawing as a square of symbols: of that side, or else just large enough. */
function symbols(side = undefined) {
  const rows = (state.get("drawing") ?? "").split("/");
  side ??= Math.min(boardSize().rows, catalog.limits.drawnSide);
  const line = (_, row) => Array.from({ length: side }, (_, col) => rows[row]?.[col] ?? OUTSIDE);
  return Array.from({ length: side }, line);
}

const isIn = (grid, { row, col }) => (grid[row]?.[col] ?? OUTSIDE) !== OUTSIDE;
export const isDrawn = (cell) => isIn(symbols(), cell);

/** The side of the smallest pad that holds the drawing. */
function leastSide() {
  const reach = (line, row) => line.map((symbol, col) => (symbol === OUTSIDE ? 0 : Math.max(row, col) + 1));
  return Math.max(0, ...symbols().flatMap(reach));
}

/** The defect and the holes stay, unless their own cells were erased. */
function store(grid, gesture = null) {
  const drawing = grid.map((row) => row.join("")).join("/");
  if (drawing === state.get("drawing")) return;
  const { defect, holes, crop } = places();
  const stays = (cell) => !isRead(cell) || isIn(grid, cell);
  const fits = !isRead(crop) || Math.max(crop.x + crop.width, crop.y + crop.height) <= grid.length;
  const kept = { defect: stays(defect) ? defect : null, holes: holes.filter(stays), crop: fits ? crop : null };
  state.change({ step: null, ...state.supposing({ drawing }, () => written(kept)), drawing }, gesture);
}

export function toggleDrawnHole({ row, col }) {
  const grid = symbols();
  if (!isIn(grid, { row, col })) return;
  grid[row][col] = grid[row][col] === CELL ? HOLE : CELL;
  store(grid);
}

/** Paints the whole line, since a quick stroke skips cells. */
function paint(from, to) {
  const grid = symbols();
  const steps = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col), 1);
  for (let step = 0; step <= steps; step++) {
    const along = (axis) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps);
    grid[along("row")][along("col")] = checkedValue("brush");
  }
  store(grid, "drawing");
}

function cellAt({ clientX, clientY }) {
  const [box, side] = [pad.getBoundingClientRect(), symbols().length];
  const index = (share) => clamp(Math.floor(share * side), 0, side - 1);
  return { row: index((clientY - box.y) / box.height), col: index((clientX - box.x) / box.width) };
}

function draw() {
  if (state.get("drawing") === null) return;
  const grid = symbols();
  const { context, width } = freshContext(pad);
  const size = width / grid.length;
  const color = (name) => getComputedStyle(pad).getPropertyValue(name);
  const { defect, holes } = places();
  const cellCount = grid.flat().filter((symbol) => symbol === CELL).length;
  for (const { row, col } of [defect, ...holes].filter((cell) => isRead(cell) && isIn(grid, cell))) grid[row][col] = HOLE;
  const colors = { [CELL]: color("--accent"), [HOLE]: color("--text"), [OUTSIDE]: color("--hover") };
  grid.forEach((line, row) =>
    line.forEach((symbol, col) => {
      context.fillStyle = colors[symbol] ?? colors[OUTSIDE];
      const inset = symbol === HOLE ? size / 4 : 0.5;
      context.fillRect(col * size + inset, row * size + inset, size - 2 * inset, size - 2 * inset);
    }),
  );
  const fault = latestAnswer().picture?.atFault;
  if (fault) {
    context.strokeStyle = color("--fault");
    context.lineWidth = 3;
    context.strokeRect(fault.x * size, fault.y * size, fault.width * size, fault.height * size);
  }
  if (pad.matches(":focus-visible")) {
    context.strokeStyle = color("--text");
    context.lineWidth = 2;
    context.strokeRect(cursor.col * size, cursor.row * size, size, size);
  }
  byId("pad-side").value = grid.length;
  const least = leastSide();
  for (const option of byId("pad-side").options) option.disabled = option.value < least;
  byId("pad-count").textContent = counted(cellCount, "cell");
}

function press(event) {
  const step = ARROWS[event.key];
  if (!step && event.key !== "Enter" && event.key !== " ") return;
  event.preventDefault();
  const last = symbols().length - 1;
  cursor.row = clamp(cursor.row + (step?.y ?? 0), 0, last);
  cursor.col = clamp(cursor.col + (step?.x ?? 0), 0, last);
  if (!step || event.shiftKey) paint(cursor, cursor);
  draw();
}

export function addSketchPad() {
  const sides = byId("pad-side");
  sides.append(...SIDES.map((side) => element("option", { value: side }, `${side} × ${side}`)));
  sides.onchange = () => {
    store(symbols(SIDES.find((side) => side >= Math.max(sides.value, leastSide()))));
    draw();
  };
  byId("pad-clear").onclick = () => store(symbols().map((row) => row.fill(OUTSIDE)));

  let last = null;
  pad.onpointerdown = (event) => {
    pad.setPointerCapture(event.pointerId);
    last = cellAt(event);
    paint(last, last);
  };
  pad.onpointermove = (event) => {
    if (last === null || !pad.hasPointerCapture(event.pointerId)) return;
    const from = last;
    last = cellAt(event);
    paint(from, last);
  };
  pad.onkeydown = press;
  pad.onfocus = pad.onblur = draw;
  new ResizeObserver(draw).observe(pad);
  matchMedia("(prefers-color-scheme: dark)").onchange = draw;
  state.watch(draw);
  onAnswer(draw);
}
