// The grid of all boards. It has a whole stretch of them at once, so that the page can be scrolled
// to any of them at any speed. The browser loads each picture as it comes near.

/** All boards of k = 6. */
const STRETCH_BOARDS = 4096n;
/** In rems: the width of a square thumbnail. A wider one gets about the same area. */
const THUMBNAIL_WIDTH = 6.2;

/** The index of the first board in the grid. */
let stretchStart = null;
let memberOf;
let onThumbnail;

/** `memberAt` gives the member that has an index. */
function setUpThumbnails(memberAt, onPick) {
  memberOf = memberAt;
  onThumbnail = member => {
    onPick(member);
    // After the link has been followed, so that Back returns to this place in the grid.
    setTimeout(() => {
      scrollTo(0, 0);
      byId("board").focus({ preventScroll: true });
    });
  };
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
  for (let at = start; at < end; at++) thumbnails.push(createThumbnail(memberOf(at)));
  byId("grid").replaceChildren(...thumbnails);

  byId("stretch").textContent = `${grouped(start + 1n)} to ${grouped(end)} of ${grouped(boardCount)}`;
  setEnabled(byId("earlier"), start > 0n);
  setEnabled(byId("later"), end < boardCount);
  byId("more").hidden = end === boardCount;
}

/** Brings the board of that `index` into the grid, and marks it if it `hasFile`. */
function showInGrid(board) {
  byId("grid").querySelector("[aria-current]")?.removeAttribute("aria-current");
  showStretch(board.index < boardCount ? board.index : boardCount - 1n);
  if (!board.hasFile) return;
  byId("grid").children[Number(board.index - stretchStart)].setAttribute("aria-current", "true");
}

function createThumbnail(member) {
  const link = createElement("a");
  link.href = addressOf(member);
  link.addEventListener("click", event => {
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!opensElsewhere) onThumbnail(member);
  });

  const image = createElement("img");
  image.loading = "lazy";
  image.decoding = "async";
  image.alt = "";
  image.onerror = async () => {
    [frame.dataset.absence] = await whyMissing(member);
    link.classList.add("is-missing");
  };
  image.src = imageAddress(member);

  const frame = createElement("span", "frame");
  frame.append(image, ...thumbnailMarks(member));
  link.append(frame, shortName(member));
  link.setAttribute("aria-label", thumbnailLabel(member));
  return link;
}
