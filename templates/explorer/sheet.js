// Where the picture lies on the stage. Its margins differ a little from one view to the next, so during
// a zoom it is the board's frame that stays in place.

import { byId } from "./dom.js";
import { part } from "./rectangles.js";

/** The picture may reach this many pixels past the stage for that. Any more is cut off, unless it has text. */
const OVERHANG = 12;
/** A frame whose shape has changed by more than this factor starts anew. */
const SAME_SHAPE = 1.25;

/** Where the frame was before the view began to change, in the stage's pixels. */
let anchor = null;

/** A rectangle of that `size`, scaled so that its part `frame` is as large as fits in the middle of `box`. */
function fitted(size, frame, box) {
  const scale = Math.min(box.width / (frame.width * size.width), box.height / (frame.height * size.height));
  const [width, height] = [size.width * scale, size.height * scale];
  const x = box.x + box.width / 2 - (frame.x + frame.width / 2) * width;
  return { x, y: box.y + box.height / 2 - (frame.y + frame.height / 2) * height, width, height };
}

/** The rectangle that puts `frame` on the anchor; `null` if that would not do. */
function anchored(size, { frame, hasText }, room) {
  const sheet = fitted(size, frame, anchor);
  const { width, height } = part(sheet, frame);
  const isAlike = Math.max(anchor.width / width, anchor.height / height) <= SAME_SHAPE;
  return isAlike && (!hasText || excesses(sheet, room).every((excess) => excess <= 0)) ? sheet : null;
}

/** How far the sheet reaches past its overhang: at the top, and then clockwise. */
function excesses({ x, y, width, height }, room) {
  return [-y, x + width - room.width, y + height - room.height, -x].map((past) => past - OVERHANG);
}

/** It `staysPut` if only the view has changed. */
export function placeSheet(picture, { staysPut }) {
  const { frame } = picture;
  const { naturalWidth: width, naturalHeight: height } = byId("picture");
  const room = { x: 0, y: 0, width: byId("stage").clientWidth, height: byId("stage").clientHeight };
  const whole = fitted({ width, height }, { x: 0, y: 0, width: 1, height: 1 }, room);
  if (!staysPut || !anchor) anchor = frame && part(whole, frame);
  const sheet = (anchor && frame && anchored({ width, height }, picture, room)) || whole;
  const { style } = byId("sheet");
  [style.left, style.top, style.width, style.height] = [sheet.x, sheet.y, sheet.width, sheet.height].map((length) => `${Math.round(length)}px`);
  const cuts = excesses(sheet, room);
  style.clipPath = cuts.some((cut) => cut > 0) ? `inset(${cuts.join("px ")}px)` : "";
  byId("sheet").hidden = false;
}
