// The large picture of the selected board, or the reason why there is none.

/**
 * Where the cells lie in the pictures, as shares of their sides, and the `window` of the board that
 * they are. It is null if text moves them from picture to picture.
 */
const { area } = gallery;
const isCropped = Boolean(area) && (area.window.rows < gallery.rows || area.window.cols < gallery.cols);
/** A page that the tiling runs off shows only some of its cells. */
const showsWholeBoard = Boolean(area) && !isCropped && area.width < 1.01 && area.height < 1.01;
/** The last picture stays for this many ms while the next one loads, so that nothing flickers. */
const PATIENCE = 200;

let loadingTimer;

/** The same for one picture. In the layout `full`, the cells slide to keep the defect clear of the edges. */
function areaOf(defect) {
  if (!area.slack || !isWithin(defect, area.window)) return area;
  const slid = (start, length, slack, share) => {
    const at = area[start] + share * area[length];
    return area[start] + clamp(clamp(at, area.clear[start], area.clear[start] + area.clear[length]) - at, -slack, slack);
  };
  const { row, col, rows, cols } = area.window;
  const left = slid("left", "width", area.slack.x, (defect.col - col + 0.5) / cols);
  return { ...area, left, top: slid("top", "height", area.slack.y, (defect.row - row + 0.5) / rows) };
}

function layCellsOver(defect) {
  if (!area) return;
  for (const side of ["left", "top", "width", "height"]) byId("cells").style[side] = percent(areaOf(defect)[side]);
}

function setUpStage() {
  document.body.style.setProperty("--aspect", gallery.width / gallery.height);
  document.body.classList.toggle("has-light-ink", gallery.hasLightInk);
  byId("board").classList.toggle("is-cut", Boolean(area?.slack));
  byId("cells").hidden = !area;
  keepSharp(byId("board"), () => byId("board"));
}

/** Shows the board that `lookUp` found. Calls `onLoad` with whether its file is there. */
function showOnStage(board, onLoad, { isRetry = false } = {}) {
  const picture = byId("picture");
  picture.onload = picture.onerror = null;
  clearTimeout(loadingTimer);
  if (board.strayAddress) {
    const cells = `This one has ${regionName(wholeBoard)}.`;
    showAbsence(board, "No such cell", `The address names “${board.strayAddress}”, which is not on the board. ${cells}`);
  } else if (!board.isTileable) {
    // The reason stands beside the board, and speaks of its cells.
    showAbsence(board, null);
  } else if (!board.hasFile) {
    showAbsence(board, "Not in this gallery", "Previous and Next lead to the boards that are.");
  } else {
    if (!isRetry) loadingTimer = setTimeout(() => showAbsence(board, "Loading…", ""), PATIENCE);
    picture.onload = () => {
      clearTimeout(loadingTimer);
      showPicture(board);
      onLoad(true);
    };
    const onError = async () => {
      const [heading, reason] = await whyMissing(board.cell);
      if (picture.onerror !== onError) return;
      clearTimeout(loadingTimer);
      showAbsence(board, heading, reason);
      onLoad(false);
    };
    picture.onerror = onError;
    picture.src = imageAddress(board.cell);
  }
}

function showPicture(board) {
  Object.assign(byId("picture"), { hidden: false, alt: altText(board.cell) });
  byId("absence").hidden = true;
  byId("cells").classList.remove("bare");
  layCellsOver(board.cell);
}

/** The bare board, with a card if there is a `heading`. */
function showAbsence(board, heading, reason) {
  byId("picture").hidden = true;
  byId("cells").classList.add("bare");
  layCellsOver(board.cell);

  const absence = byId("absence");
  absence.hidden = heading === null;
  // A screen reader announces every change, so what is still true is left alone.
  if (heading === null || absence.textContent === heading + reason) return;
  absence.querySelector("strong").textContent = heading;
  absence.querySelector("span").textContent = reason;
}

/** The card keeps to the half of the board that the cursor is not in. */
function keepCardAwayFrom(cell) {
  const region = area?.window ?? wholeBoard;
  byId("absence").classList.toggle("above", cell.row - region.row >= region.rows / 2);
}
