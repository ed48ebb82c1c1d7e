// Panning and zooming. A gesture moves a view freely, and the state gets the nearest `crop`.

import { isBoardShown } from "./board.js";
import { written } from "./cells.js";
import { byId, clamp } from "./dom.js";
import { setOverlay, visibleView } from "./overlay.js";
import { isBusy, onAnswer, shown } from "./stage.js";
import * as state from "./state.js";

/** The side of the view that "To defect" shows, in cells. */
const AROUND_DEFECT = 16;

/** The view in fractions of cells, so that small moves add up; `null` until there is a move. */
let wanted = null;
/** The state that the last move left. */
let moved = null;
let isHeld = false;

/** The view that the moves so far lead to. */
export const currentView = () => (wanted && moved === state.encoded() ? wanted : visibleView());

const canMove = () => shown.picture?.view && isBoardShown();

/** `shift` and `center` are in shares of the view. A `factor` over 1 zooms in. */
export function move({ shift = { x: 0, y: 0 }, factor = 1, center = { x: 0.5, y: 0.5 } }) {
  if (!canMove()) return;
  const [view, { extent }] = [currentView(), shown.picture];
  const least = Math.max(view.width / extent.width, view.height / extent.height);
  if (factor < 1 && factor <= least) return showWhole();
  const limited = Math.min(factor, Math.max(view.width, view.height));
  const [width, height] = [view.width / limited, view.height / limited];
  moveTo({
    x: view.x + center.x * (view.width - width) - shift.x * width,
    y: view.y + center.y * (view.height - height) - shift.y * height,
    width,
    height,
  });
}

function moveTo({ x, y, width, height }) {
  const { extent } = shown.picture;
  const within = (start, first, room) => clamp(start, first, first + room);
  wanted = { x: within(x, extent.x, extent.width - width), y: within(y, extent.y, extent.height - height), width, height };
  setOverlay({ view: wanted });
  state.change(changesFor(wanted), "crop");
  moved = state.encoded();
  settle();
}

/** What puts the nearest view of whole cells into the state. */
function changesFor(view) {
  const { extent } = shown.picture;
  const snap = (start, length) => {
    const whole = clamp(Math.round(view[length]), 1, extent[length]);
    const first = Math.round(view[start] + (view[length] - whole) / 2);
    return { [start]: clamp(first, extent[start], extent[start] + extent[length] - whole), [length]: whole };
  };
  const crop = { ...snap("x", "width"), ...snap("y", "height") };
  if (state.get("step") !== null) return { "step-crop": [crop.y, crop.x, crop.height, crop.width].join(",") };
  const isWhole = crop.width === extent.width && crop.height === extent.height;
  return isWhole && state.inherited("crop") === null ? { crop: null } : written({ crop });
}

/** The picture takes the place of the moved one once it is that of the state. */
function settle() {
  if (!isBusy() && !isHeld) setOverlay({ view: null });
}

/** While the board is held, it does not snap to whole cells. */
export function hold(holds) {
  isHeld = holds;
  byId("sheet").classList.toggle("held", holds);
  settle();
}

export function showWhole() {
  wanted = null;
  state.change(canMove() ? changesFor(shown.picture.extent) : { crop: null }, "crop");
  settle();
}

/** Toward a cell if that is in view, and else toward the middle. */
export function zoomToward(cell, factor) {
  if (!canMove()) return;
  const view = currentView();
  const center = cell && { x: (cell.col + 0.5 - view.x) / view.width, y: (cell.row + 0.5 - view.y) / view.height };
  const isInView = center && [center.x, center.y].every((share) => share >= 0 && share <= 1);
  if (!isInView) return move({ factor });
  // The cell drifts to the middle, so that snapping never cuts it off.
  const drift = factor > 1 ? { x: (0.5 - center.x) / 2, y: (0.5 - center.y) / 2 } : undefined;
  move({ factor, center, shift: drift });
}

function showDefect() {
  if (!canMove()) return;
  const [view, { defect, extent }] = [currentView(), shown.picture];
  const scale = Math.min(AROUND_DEFECT / Math.max(view.width, view.height), extent.width / view.width, extent.height / view.height);
  const [width, height] = [view.width * scale, view.height * scale];
  moveTo({ x: defect.col + 0.5 - width / 2, y: defect.row + 0.5 - height / 2, width, height });
}

export function addViewControls() {
  byId("zoom-in").onclick = () => zoomToward(shown.picture?.defect, 2);
  byId("zoom-out").onclick = () => zoomToward(shown.picture?.defect, 1 / 2);
  byId("zoom-whole").onclick = showWhole;
  byId("zoom-defect").onclick = showDefect;
  onAnswer(() => {
    byId("zoom-defect").disabled = !shown.picture?.defect;
    settle();
  });
}
