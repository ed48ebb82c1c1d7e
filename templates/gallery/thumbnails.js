// The grid of all boards. It has a whole stretch of them at once, so that the page can be scrolled
// to any of them at any speed. The browser loads each picture as it comes near.

/** All boards of k = 6. */
const STRETCH_BOARDS = 4096n;
/** In rems: the width of a square thumbnail. A wider one gets about the same area. */
const THUMBNAIL_WIDTH = 6.2;

/** The index of the first board in the grid. */
let stretchStart = null;
let onThumbnail;

function setUpThumbnails(onPick) {
  onThumbnail = onPick;
  const width = THUMBNAIL_WIDTH * Math.sqrt(Math.max(gallery.width / gallery.height, 1));
  byId("grid").style.setProperty("--thumbnail-width", `${width}rem`);
  keepSharp(byId("grid"), () => byId("grid").firstElementChild);
  byId("stretches").hidden = boardCount <= STRETCH_BOARDS;
  onPress("earlier", () => showStretch(stretchStart - STRETCH_BOARDS));
  onPress("later", () => showStretch(stretchStart + STRETCH_BOARDS));
  onPress("more", () => {
    showStretch(stretchStart + STRETCH_BOARDS);
    byId("later").focus();
  });
}

/** Fills the grid with the stretch that holds board number `index`. */
function showStretch(index) {
  const start = index - (index % STRETCH_BOARDS);
  if (start === stretchStart) return;
  stretchStart = start;
  const end = start + STRETCH_BOARDS < boardCount ? start + STRETCH_BOARDS : boardCount;
  const thumbnails = [];
  for (let at = start; at < end; at++) thumbnails.push(createThumbnail(defectAt(at)));
  byId("grid").replaceChildren(...thumbnails);

  byId("stretch").textContent = `${grouped(start + 1n)} to ${grouped(end)} of ${grouped(boardCount)}`;
  setEnabled(byId("earlier"), start > 0n);
  setEnabled(byId("later"), end < boardCount);
  byId("more").hidden = end === boardCount;
}

/** Brings the board that `lookUp` found into the grid, and marks it. */
function showInGrid(board) {
  byId("grid").querySelector("[aria-current]")?.removeAttribute("aria-current");
  showStretch(board.index < boardCount ? board.index : boardCount - 1n);
  if (!board.hasFile) return;
  byId("grid").children[Number(board.index - stretchStart)].setAttribute("aria-current", "true");
}

function createThumbnail(defect) {
  const link = createElement("a");
  link.href = addressOf(defect);
  link.addEventListener("click", event => {
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!opensElsewhere) onThumbnail(defect);
  });

  const image = createElement("img");
  image.loading = "lazy";
  image.decoding = "async";
  image.alt = "";
  image.onerror = async () => {
    [frame.dataset.absence] = await whyMissing(defect);
    link.classList.add("is-missing");
  };
  image.src = imageAddress(defect);

  const frame = createElement("span", "frame");
  frame.append(image, createDefectMark(defect));
  link.append(frame, shortName(defect));
  link.setAttribute("aria-label", `The defect at ${longName(defect)}`);
  return link;
}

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
