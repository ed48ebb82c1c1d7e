// What the mouse, fingers and keys do on the preview.

import { isBoardShown, moveDefect, toggleHole } from "./board.js";
import { ARROWS, byId, checkedValue, clamp } from "./dom.js";
import { cellAt, inFrame } from "./overlay.js";
import { pointAt, pointedCell } from "./pointing.js";
import { contains, part, sharesOf } from "./rectangles.js";
import { shown } from "./stage.js";
import { currentView, hold, move, showWhole, zoomToward } from "./view.js";

/** A press that moves fewer pixels is a click. A finger or a pen slips farther than a mouse. */
const CLICK_SLACK = 5;
const TAP_SLACK = 14;
/** The turn of a wheel that doubles the size, in pixels. A touchpad's pinch comes with Ctrl. */
const WHEEL_A_DOUBLING = 300;
const PINCH_A_DOUBLING = 70;
/** The pixels in a wheel's pixel, line and page. */
const WHEEL_UNITS = [1, 33, 800];
/** The arrow keys take at most this many steps across the view, and pan by this share of it. */
const CURSOR_STEPS = 64;
const PAN_SHARE = 1 / 4;

const stage = byId("stage");
/** Where each pointer is that is down. */
const pointers = new Map();
let isDragging = false;

const pointOf = ({ clientX, clientY }) => ({ x: clientX, y: clientY });
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

const centerOf = ({ row, col }) => ({ x: col + 0.5, y: row + 0.5 });

function click(cell) {
  if (!isBoardShown()) return;
  const tool = checkedValue("tool");
  if (tool === "defect") moveDefect(cell);
  if (tool === "hole") toggleHole(cell);
}

/** The middle of one pointer or of two, and how far apart they are. */
function grip() {
  const [first, second = first] = pointers.values();
  const middle = inFrame({ x: (first.x + second.x) / 2, y: (first.y + second.y) / 2 });
  return { middle, spread: distance(first, second) };
}

function pointerDown(event) {
  if (event.button !== 0) return;
  stage.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pointOf(event));
  if (pointers.size > 1) startDrag();
}

function startDrag() {
  isDragging = true;
  hold(true);
  pointAt(null);
}

function pointerMove(event) {
  const point = pointOf(event);
  const last = pointers.get(event.pointerId);
  if (!last) return pointAt(cellAt(point));
  const slack = event.pointerType === "mouse" ? CLICK_SLACK : TAP_SLACK;
  if (!isDragging && distance(last, point) < slack) return;
  startDrag();
  const before = grip();
  pointers.set(event.pointerId, point);
  const after = grip();
  move({
    shift: { x: after.middle.x - before.middle.x, y: after.middle.y - before.middle.y },
    factor: before.spread > 0 && after.spread > 0 ? after.spread / before.spread : 1,
    center: before.middle,
  });
}

function pointerUp(event) {
  const pressed = pointers.get(event.pointerId);
  if (!pointers.delete(event.pointerId) || pointers.size > 0) return;
  if (isDragging) {
    isDragging = false;
    hold(false);
  } else if (event.type === "pointerup") {
    const cell = cellAt(pressed);
    pointAt(cell);
    if (cell) click(cell);
  }
}

function pointerLeave(event) {
  // A finger leaves as it is lifted, and what it pointed at should stay.
  if (event.pointerType === "mouse") pointAt(null);
}

function wheel(event) {
  event.preventDefault();
  const pixels = event.deltaY * WHEEL_UNITS[event.deltaMode];
  const doublings = -pixels / (event.ctrlKey ? PINCH_A_DOUBLING : WHEEL_A_DOUBLING);
  const { x, y } = inFrame(pointOf(event));
  pointAt(null);
  move({ factor: 2 ** doublings, center: { x: clamp(x, 0, 1), y: clamp(y, 0, 1) } });
}

/** Puts the cursor on the cell in view that is nearest to a point among the cells. */
function placeCursor({ x, y }) {
  const view = currentView();
  // A view shows whole cells once it has snapped.
  const within = (index, start, length) => clamp(Math.floor(index), Math.round(start), Math.round(start) + Math.max(Math.round(length), 1) - 1);
  pointAt({ row: within(y, view.y, view.height), col: within(x, view.x, view.width) }, { withCursor: true });
}

/** It starts at the defect, and stays in view. */
function moveCursor(step) {
  const view = currentView();
  const from = centerOf(pointedCell() ?? shown.picture.defect ?? { row: 0, col: 0 });
  const stride = Math.ceil(Math.max(view.width, view.height) / CURSOR_STEPS);
  placeCursor({ x: from.x + step.x * stride, y: from.y + step.y * stride });
}

/** The cursor keeps its place on the screen, while the board moves under it. */
function pan(step) {
  const [view, cell] = [currentView(), pointedCell()];
  // A view of a few cells moves by at least one.
  const share = (cells) => Math.max(PAN_SHARE, 1 / cells);
  move({ shift: { x: -step.x * share(view.width), y: -step.y * share(view.height) } });
  if (cell) placeCursor(part(currentView(), sharesOf(view, centerOf(cell))));
}

/** A cell that is out of sight is never clicked. The cursor comes into view in its place. */
function enter(cell) {
  if (cell && contains(currentView(), centerOf(cell))) click(cell);
  else moveCursor({ x: 0, y: 0 });
}

function keyDown(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const step = ARROWS[event.key];
  const target = pointedCell() ?? shown.picture.defect;
  if (step && event.shiftKey) pan(step);
  else if (step) moveCursor(step);
  else if (event.key === "+" || event.key === "=") zoomToward(target, 2);
  else if (event.key === "-") zoomToward(target, 1 / 2);
  else if (event.key === "0") showWhole();
  else if (event.key === "Escape") pointAt(null);
  else if (event.key === "Enter" || event.key === " ") enter(target);
  else return;
  event.preventDefault();
}

export function addGestures() {
  const handlers = {
    pointerdown: pointerDown,
    pointermove: pointerMove,
    pointerup: pointerUp,
    pointercancel: pointerUp,
    pointerleave: pointerLeave,
    blur: () => pointAt(null),
    keydown: keyDown,
    wheel,
  };
  for (const [type, handler] of Object.entries(handlers)) {
    stage.addEventListener(type, (event) => void (shown.picture?.frame && handler(event)), { passive: false });
  }
}
