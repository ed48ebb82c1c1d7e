// An element that stands for a region of the board. It marks cells, and lets the user pick one.

/** With more cells a side, a checkered pattern would shimmer. */
const MOST_CHECKERED_CELLS = 64;
/** More dots than this would hide the picture. */
const MOST_DOTS = 500n;
/** From this share of the width and height on, a cell's name goes to its other side. */
const NAME_TURNS_AT = 0.75;

class Picker {
  /** `onPick` gets the cell of a click, a tap, or a drag with the mouse, and never of a mere move. */
  constructor(element, region, onPick) {
    this.element = element;
    this.region = region;
    element.classList.toggle("is-fine", Math.max(region.rows, region.cols) > MOST_CHECKERED_CELLS);
    element.style.setProperty("--checker-width", percent(2 / region.cols));
    element.style.setProperty("--checker-height", percent(2 / region.rows));
    this.markGallery();
    this.hover = this.addMark("hover");
    this.twin = this.addMark("twin");
    this.cursor = this.addMark("cursor");
    this.listen(onPick);
  }

  listen(onPick) {
    const { element } = this;
    let isMouse = false;
    // A pick may move the cells, and a drag must not chase them.
    let boxAtPress;
    element.addEventListener("pointerdown", event => {
      isMouse = event.pointerType === "mouse";
      if (isMouse && event.button === 0) {
        element.setPointerCapture(event.pointerId);
        this.hover.hidden = true;
        boxAtPress = element.getBoundingClientRect();
        onPick(this.cellAt(event));
      }
    });
    element.addEventListener("pointermove", event => {
      if (event.pointerType !== "mouse") return;
      if (element.hasPointerCapture(event.pointerId)) onPick(this.cellAt(event, boxAtPress));
      else this.showHover(this.cellAt(event));
    });
    element.addEventListener("pointerleave", () => (this.hover.hidden = true));
    // A finger that comes down may be about to scroll, so only the click after a tap counts.
    element.addEventListener("click", event => {
      if (!isMouse) onPick(this.cellAt(event));
    });
  }

  /** Shows where the gallery's boards are, and where there can be none. */
  markGallery() {
    if (!isUnique && (range.rows < gallery.rows || range.cols < gallery.cols)) this.addMark("range", range);
    if (sample && boardCount <= MOST_DOTS) {
      for (let index = 0n; index < boardCount; index++) this.addMark("dot", defectAt(index));
    }
    for (const cell of gallery.untileable) this.addMark("cross", cell);
  }

  /** A mark without a place is hidden. */
  addMark(className, place) {
    const mark = createElement("div", className);
    mark.hidden = true;
    if (place) this.move(mark, place);
    return this.element.appendChild(mark);
  }

  /** Lays `mark` over a cell or a region, as far as that is in view. */
  move(mark, { row, col, rows = 1, cols = 1 }) {
    const { region } = this;
    const top = Math.max(row - region.row, 0) / region.rows;
    const left = Math.max(col - region.col, 0) / region.cols;
    const bottom = Math.min(row + rows - region.row, region.rows) / region.rows;
    const right = Math.min(col + cols - region.col, region.cols) / region.cols;
    mark.hidden = bottom <= top || right <= left;
    // By its center, so that it stays in place when it has a least size.
    Object.assign(mark.style, {
      top: percent((top + bottom) / 2),
      left: percent((left + right) / 2),
      height: percent(bottom - top),
      width: percent(right - left),
    });
  }

  showHover(cell) {
    const { hover, region } = this;
    this.move(hover, cell);
    hover.dataset.name = shortName(cell);
    hover.classList.toggle("is-low", cell.row + 1 - region.row > NAME_TURNS_AT * region.rows);
    hover.classList.toggle("is-right", cell.col + 1 - region.col > NAME_TURNS_AT * region.cols);
  }

  /** Marks the defect of a board that `lookUp` found, and the cell that it stands for. */
  showCursor({ cell, asked, strayAddress }) {
    this.move(this.cursor, cell);
    this.move(this.twin, asked);
    this.cursor.hidden ||= Boolean(strayAddress);
    this.twin.hidden ||= isSameCell(cell, asked);
  }

  cellAt(event, box = this.element.getBoundingClientRect()) {
    const { region } = this;
    const along = (share, count) => clamp(Math.floor(share * count), 0, count - 1);
    return {
      row: region.row + along((event.clientY - box.top) / box.height, region.rows),
      col: region.col + along((event.clientX - box.left) / box.width, region.cols),
    };
  }
}
