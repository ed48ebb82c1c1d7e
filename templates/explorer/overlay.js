// What is drawn on top of the picture, and which cell a point of the window then shows.

import { byId, clamp, freshContext } from "./dom.js";
import { contains, cornersOf, part, sharesOf, squareOf } from "./rectangles.js";
import { onAnswer, shown } from "./stage.js";

/** Colors and widths. A light line and a dark one together show on any color. */
const USUAL_LINES = [["#000", 4], ["#fff", 2]];
const FAULT_LINES = [["#fff", 8], ["#d0261e", 5]];

/** The `view` that a gesture has reached before its picture is there, and `outlines` in cells. */
const overlay = { view: null, outlines: [] };

/** The cells that the frame shows at this moment. */
export const visibleView = () => overlay.view ?? shown.picture.view;

/** Where a point of the window lies, in shares of the board's frame. */
export function inFrame(point) {
  return sharesOf(part(byId("sheet").getBoundingClientRect(), shown.picture.frame), point);
}

/** The cell that shows at a point of the window, or `null`. */
export function cellAt(point) {
  const { frame, view, inset, covers } = shown.picture;
  let onPicture = sharesOf(byId("sheet").getBoundingClientRect(), point);
  let place = null;
  if (contains(frame, onPicture)) {
    place = part(visibleView(), sharesOf(frame, onPicture));
    // A gesture has moved the picture, with all that lies over its board.
    if (contains(view, place)) onPicture = part(frame, sharesOf(view, place));
  }
  if (inset && contains(inset.frame, onPicture)) place = part(inset.view, sharesOf(inset.frame, onPicture));
  else if (covers.some((cover) => contains(cover, onPicture))) place = null;
  return place && { row: Math.floor(place.y), col: Math.floor(place.x) };
}

export function setOverlay(changes) {
  Object.assign(overlay, changes);
  drawOverlay();
}

function drawOverlay() {
  if (!shown.picture?.frame) return;
  const { context, width, height } = freshContext(byId("marks"));
  const { inset, covers, markedHoles, atFault } = shown.picture;
  const onCanvas = (shares) => part({ x: 0, y: 0, width, height }, shares);
  if (overlay.view) return drawMovedBoard(context, onCanvas(shown.picture.frame));
  const outlines = [...markedHoles.map(squareOf).map(cornersOf), ...overlay.outlines];
  const drawOn = (board) => {
    const frame = onCanvas(board.frame);
    context.save();
    context.beginPath();
    context.rect(frame.x, frame.y, frame.width, frame.height);
    context.clip();
    if (atFault) drawOutline(context, frame, board.view, cornersOf(atFault), FAULT_LINES);
    outlines.forEach((corners) => drawOutline(context, frame, board.view, corners, USUAL_LINES));
    context.restore();
  };
  drawOn(shown.picture);
  for (const cover of covers.map(onCanvas)) context.clearRect(cover.x, cover.y, cover.width, cover.height);
  if (inset) drawOn(inset);
}

/** Until the new picture is there, the old one is moved and stretched into its place. */
function drawMovedBoard(context, frame) {
  const [old, now, image] = [shown.picture.view, overlay.view, byId("picture")];
  context.fillStyle = getComputedStyle(image).getPropertyValue("--desk");
  context.fillRect(frame.x, frame.y, frame.width, frame.height);
  const [x, y] = [Math.max(old.x, now.x), Math.max(old.y, now.y)];
  const width = Math.min(old.x + old.width, now.x + now.width) - x;
  const height = Math.min(old.y + old.height, now.y + now.height) - y;
  if (width <= 0 || height <= 0) return;
  const board = part({ x: 0, y: 0, width: image.naturalWidth, height: image.naturalHeight }, shown.picture.frame);
  const from = part(board, sharesOf(old, { x, y, width, height }));
  const to = part(frame, sharesOf(now, { x, y, width, height }));
  context.drawImage(image, from.x, from.y, from.width, from.height, to.x, to.y, to.width, to.height);
}

function drawOutline(context, frame, view, corners, lines) {
  context.beginPath();
  for (const corner of corners) {
    // The sides are upright, so a corner that is far out of view may come closer.
    const { x, y } = sharesOf(view, corner);
    context.lineTo(frame.x + clamp(x, -1, 2) * frame.width, frame.y + clamp(y, -1, 2) * frame.height);
  }
  context.closePath();
  for (const [color, width] of lines) {
    context.strokeStyle = color;
    context.lineWidth = width;
    context.stroke();
  }
}

onAnswer(drawOverlay);
new ResizeObserver(drawOverlay).observe(byId("sheet"));
