// Names and outlines the piece at the cell that the pointer or the keys are on.

import { byId } from "./dom.js";
import { setOverlay } from "./overlay.js";
import { contains, cornersOf, squareOf } from "./rectangles.js";
import { post } from "./server.js";
import { isBusy, latestAnswer, onAnswer, shown } from "./stage.js";
import * as state from "./state.js";

const label = byId("pointed");

let pointed = null;
let hasCursor = false;
/** Cancels the question that is under way, if any. */
let pending = null;

export const pointedCell = () => pointed;

/** `cell` may be `null`. Keys have no pointer of their own, so they get a cursor. */
export function pointAt(cell, { withCursor = false } = {}) {
  const isSame = cell?.row === pointed?.row && cell?.col === pointed?.col && withCursor === hasCursor;
  if (isSame) return;
  pointed = cell;
  hasCursor = withCursor;
  describe();
}

function clear() {
  label.hidden = true;
  setOverlay({ outlines: [] });
}

/** Asks for one cell at a time, and then for wherever the pointer has got to. */
async function describe() {
  const [cell, picture] = [pointed, shown.picture];
  // The next answer asks again.
  if (cell === null || !contains(picture.extent, squareOf(cell)) || isBusy() || latestAnswer().isStopped) return clear();
  if (pending) return;
  pending = new AbortController();
  // Whatever fails here fails in the preview too, which reports it.
  const piece = await post("piece", shown.state, cell, pending.signal).then((response) => response.json()).catch(() => null);
  pending = null;
  if (piece === null || pointed === null) {
    clear();
  } else {
    label.textContent = `${piece.what} · ${piece.place}`;
    label.hidden = false;
    setOverlay({ outlines: [piece.outline, hasCursor && cornersOf(squareOf(cell))].filter(Boolean) });
  }
  if (pointed !== cell || shown.picture !== picture) describe();
}

onAnswer(describe);
// The next preview must not wait for it.
state.watch(() => pending?.abort());
