// What a thumbnail shows of its defect.

/* global area, areaOf, createElement, isWithin, longName, percent, wholeBoard */
/* exported thumbnailLabel, thumbnailMarks */

const thumbnailLabel = defect => `The defect at ${longName(defect)}`;
const thumbnailMarks = defect => [createDefectMark(defect)];

/** A ring around the defect: on the picture if that shows it, and otherwise on a small map. */
function createDefectMark(defect) {
  const isInPicture = area && isWithin(defect, area.window);
  const place = isInPicture ? areaOf(defect) : { left: 0, top: 0, width: 1, height: 1, window: wholeBoard };
  const { row, col, rows, cols } = place.window;
  const ring = createElement("span", "ring");
  ring.style.left = percent(place.left + (place.width * (defect.col - col + 0.5)) / cols);
  ring.style.top = percent(place.top + (place.height * (defect.row - row + 0.5)) / rows);
  ring.style.width = percent(place.width / cols);
  ring.style.height = percent(place.height / rows);
  if (isInPicture) return ring;

  const locator = createElement("span", "locator");
  locator.append(ring);
  return locator;
}
