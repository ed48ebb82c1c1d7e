// The page has one selected board. Only a deliberate act changes it: a click or a tap, a drag with
// the mouse, a key, a field, a button or the address. Each of them ends in `select`.

const ARROWS = {
  ArrowUp: { row: -1, col: 0 },
  ArrowDown: { row: 1, col: 0 },
  ArrowLeft: { row: 0, col: -1 },
  ArrowRight: { row: 0, col: 1 },
};
const STEP_BUTTONS = { up: ARROWS.ArrowUp, down: ARROWS.ArrowDown, left: ARROWS.ArrowLeft, right: ARROWS.ArrowRight };
const SHIFTED_STEP = 8;
/** Browsers limit how often the address may change, so it waits for a pause of this many ms. */
const PAUSE = 120;
/** A picture that is not drawn yet is sought again after this many ms. */
const RETRY = 3000;
/** The map of a long board is no longer than this many times its width. */
const LONGEST_MAP = 4;
/** A message quotes no more characters of an address. */
const LONGEST_NAME = 40;
/** Fields of up to this many digits stand side by side. */
const NARROW_FIELD_DIGITS = 5;

/** What `lookUp` found for the selected defect. */
let selected = null;
let pauseTimer;
let retryTimer;
const pickers = [];

function select(cell) {
  show(lookUp(nearestOnBoard(cell)));
  pauseTimer = setTimeout(() => {
    history.replaceState(null, "", addressOf(selected.cell));
    showInGrid(selected);
    const isPlain = selected.isTileable && isSameCell(selected.cell, selected.asked);
    byId("announcement").textContent = `${longName(selected.cell)}. ${isPlain ? "" : noteOn(selected)}`;
  }, PAUSE);
}

function show(board) {
  clearTimeout(pauseTimer);
  selected = board;
  offerFile(selected.hasFile ? selected.cell : null, selected.index);
  loadPicture();
  keepCardAwayFrom(selected.cell);
  for (const picker of pickers) picker.showCursor(selected);
  showControls();
  showCommand(selected.isTileable && !selected.strayAddress ? selected.cell : null);
}

function loadPicture(options) {
  clearTimeout(retryTimer);
  const onLoad = isDrawn => {
    offerFile(isDrawn ? selected.cell : null, selected.index);
    if (!isDrawn) retryTimer = setTimeout(() => loadPicture({ isRetry: true }), RETRY);
  };
  showOnStage(selected, onLoad, options);
}

function showControls() {
  const { cell, index, hasFile, isTileable, strayAddress } = selected;
  for (const [axis, { name }] of Object.entries(AXES)) byId(axis).value = strayAddress ? "" : name(cell[axis]);
  for (const [id, direction] of Object.entries(STEP_BUTTONS)) {
    // Past the middle of a gallery without mirror images, a step leads back to the same board.
    const next = nearestOnBoard({ row: cell.row + direction.row, col: cell.col + direction.col });
    setEnabled(byId(id), !isSameCell(lookUp(next).cell, cell));
  }
  setEnabled(byId("previous"), index > 0n);
  setEnabled(byId("next"), nextIndex() < boardCount);
  byId("count").textContent = hasFile ? `${grouped(index + 1n)} of ${grouped(boardCount)}` : "";
  byId("note").textContent = noteOn(selected);
  byId("note").classList.toggle("muted", isTileable);
}

function nextIndex() {
  return selected.hasFile ? selected.index + 1n : selected.index;
}

function selectIndex(index) {
  if (index >= 0n && index < boardCount) select(defectAt(index));
}

const selectPrevious = () => selectIndex(selected.index - 1n);
const selectNext = () => selectIndex(nextIndex());

function step(direction, cells = 1) {
  const { row, col } = selected.cell;
  select({ row: row + cells * direction.row, col: col + cells * direction.col });
}

/** The boards of a sample are too far apart to hit, so the pointer gets the nearest one. */
function pick(cell) {
  const wanted = sample && !lookUp(cell).hasFile ? nearestDefect(cell) : cell;
  if (selected.strayAddress || !isSameCell(wanted, selected.asked)) select(wanted);
}

function onKey(event) {
  const direction = ARROWS[event.key];
  if (!direction || !isForBoard(event)) return;
  event.preventDefault();
  if (!sample) step(direction, event.shiftKey ? SHIFTED_STEP : 1);
  else if (direction.row + direction.col > 0) selectNext();
  else selectPrevious();
}

function setUpField(axis, count) {
  const [field, { noun, name, index }] = [byId(axis), AXES[axis]];
  field.labels[0].textContent = noun[0].toUpperCase() + noun.slice(1);
  const ends = [name(0), name(count - 1)];
  if (typeof ends[0] === "number") Object.assign(field, { min: Math.min(...ends), max: Math.max(...ends) });
  else Object.assign(field, { type: "text", inputMode: "text", autocapitalize: "none" });
  field.addEventListener("change", () => {
    const text = field.value.trim();
    const typed = index(text);
    select(Number.isNaN(typed) ? selected.cell : { ...selected.cell, [axis]: typed });
    if (text && !(typed >= 0 && typed < count)) {
      byId("note").textContent = `The board has no ${noun} ${text}. It has ${regionName(wholeBoard)}.`;
    }
  });
}

/** Gives the cell that the address names to `take`. If that is not on the board, none is selected. */
function followAddress(take) {
  const name = location.hash.slice(1).replaceAll("%20", " ");
  const cell = name === "" ? defectAt(0n) : cellNamed(name);
  if (cell && isWithin(cell, wholeBoard)) take(cell);
  else show({ ...lookUp(defectAt(0n)), hasFile: false, strayAddress: name.slice(0, LONGEST_NAME) });
  showInGrid(selected);
}

function setUpPickers() {
  if (area) pickers.push(new Picker(byId("cells"), area.window, pick));
  if (showsWholeBoard) return;
  // The pictures do not reach every cell, so a map does.
  const map = new Picker(byId("map"), wholeBoard, pick);
  if (isCropped) map.addMark("window", area.window);
  pickers.push(map);
  const aspect = clamp(gallery.cols / gallery.rows, 1 / LONGEST_MAP, LONGEST_MAP);
  byId("map").style.setProperty("--board-aspect", aspect);
  byId("overview").hidden = false;
}

function setUpControls() {
  setUpField("row", gallery.rows);
  setUpField("col", gallery.cols);
  if (gallery.digits > NARROW_FIELD_DIGITS) byId("row").closest(".pair").style.setProperty("--least-width", "100%");
  for (const [id, direction] of Object.entries(STEP_BUTTONS)) onPress(id, () => step(direction));
  if (AXES.row.rises < 0) {
    // Ranks rise toward the top, so the two buttons change places.
    byId("row").before(Object.assign(byId("down"), { textContent: "−" }));
    byId("row").after(Object.assign(byId("up"), { textContent: "+" }));
  }
  onPress("previous", selectPrevious);
  onPress("next", selectNext);
  addEventListener("keydown", onKey);
  addEventListener("hashchange", () => followAddress(select));
}

byId("summary").textContent = summary();
setUpStage();
setUpPickers();
setUpControls();
setUpActions();
setUpThumbnails(defectAt, select);
followAddress(cell => show(lookUp(cell)));
