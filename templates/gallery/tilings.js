// The page of a gallery of tilings. A member is a tiling's number, as a BigInt.

/* global gallery, byId, grouped, setEnabled, onPress, isForBoard, imageAddress, whyMissing, keepSharp */
/* global offerFile, showCommand, setUpActions, showInGrid, setUpThumbnails */
/* exported fillPattern, memberArgument, thumbnailMarks, shortName */

const total = BigInt(gallery.total);
/** In rising order; null if the gallery has all. */
const numbers = gallery.numbers?.map(BigInt) ?? null;
const boardCount = numbers ? BigInt(numbers.length) : total;
const STEPS = { ArrowLeft: -1n, ArrowUp: -1n, ArrowRight: 1n, ArrowDown: 1n };
/** Browsers limit how often the address may change, so it waits for a pause of this many ms. */
const PAUSE = 120;
/** A thumbnail's name is cut to its first and last digits beyond this many. */
const SHOWN_DIGITS = 12;

/** The `number`, whether it `hasFile`, and the `index` of that file, or else of the next one. */
let selected = null;
let pauseTimer;

const numberAt = index => (numbers ? numbers[Number(index)] : index + 1n);
const fillPattern = (pattern, number) => pattern.replace("{tiling}", String(number).padStart(gallery.digits, "0"));
const memberArgument = number => `--tiling ${number}`;
const addressOf = number => `#${number}`;
const thumbnailLabel = number => `Tiling ${number}`;
const thumbnailMarks = () => [];

function shortName(number) {
  const digits = String(number);
  return digits.length <= SHOWN_DIGITS ? digits : `${digits.slice(0, 5)}…${digits.slice(-5)}`;
}

function lookUp(number) {
  let [low, high] = [0n, boardCount];
  while (low < high) {
    const middle = (low + high) / 2n;
    if (numberAt(middle) < number) low = middle + 1n;
    else high = middle;
  }
  return { number, index: low, hasFile: low < boardCount && numberAt(low) === number };
}

function showAbsence(heading, reason) {
  byId("picture").hidden = true;
  byId("absence").hidden = false;
  byId("absence").querySelector("strong").textContent = heading;
  byId("absence").querySelector("span").textContent = reason;
  offerFile(null);
}

function showPicture({ number, index }) {
  const picture = byId("picture");
  picture.onload = () => {
    const alt = `A board of ${gallery.rows} by ${gallery.cols} cells, in its tiling ${number} by ${gallery.tiles}.`;
    Object.assign(picture, { hidden: false, alt: gallery.alt ?? alt });
    byId("absence").hidden = true;
  };
  picture.onerror = async () => {
    const why = await whyMissing(number);
    if (selected.number === number) showAbsence(...why);
  };
  picture.src = imageAddress(number);
  offerFile(number, index);
}

const nextIndex = () => (selected.hasFile ? selected.index + 1n : selected.index);

function show(number) {
  selected = lookUp(number);
  byId("picture").onload = null;
  if (selected.hasFile) showPicture(selected);
  else showAbsence("Not in this gallery", "The command draws it. Previous and Next lead to the tilings that are.");
  byId("number").value = number;
  byId("count").textContent = selected.hasFile ? `${grouped(selected.index + 1n)} of ${grouped(boardCount)}` : "";
  byId("note").textContent = "The arrow keys lead to the next tiling and to the one before.";
  setEnabled(byId("previous"), selected.index > 0n);
  setEnabled(byId("next"), nextIndex() < boardCount);
  showCommand(number);
  showInGrid(selected);
}

function select(number) {
  show(number);
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(() => {
    history.replaceState(null, "", addressOf(number));
    byId("announcement").textContent = thumbnailLabel(number);
  }, PAUSE);
}

function step(direction) {
  const index = direction > 0n ? nextIndex() : selected.index - 1n;
  if (index >= 0n && index < boardCount) select(numberAt(index));
}

/** Gives `take` the tiling that `text` names, or else the one that is shown already. */
function follow(text, take) {
  const digits = text.replaceAll(/[,\s]/g, "");
  const isNumber = /^\d+$/.test(digits) && BigInt(digits) >= 1n && BigInt(digits) <= total;
  take(isNumber ? BigInt(digits) : (selected?.number ?? numberAt(0n)));
  if (!isNumber && digits) byId("note").textContent = `The tilings have the numbers 1 to ${grouped(total)}.`;
}

function summary() {
  const kind = `${gallery.isFaultFree ? "fault-free " : ""}${boardCount === 1n ? "tiling" : "tilings"}`;
  const count = `${gallery.isSample ? "A sample of" : "All"} ${grouped(boardCount)} ${kind}`;
  const board = `a board of ${gallery.rows}\u00a0×\u00a0${gallery.cols} cells by ${gallery.tiles}`;
  const classes = gallery.isUnique ? ", up to rotation and mirroring" : "";
  return `${count} of ${board}${classes}.${numbers ? ` It has ${grouped(total)} in all.` : ""}`;
}

byId("summary").textContent = summary();
document.body.style.setProperty("--aspect", gallery.width / gallery.height);
document.body.classList.toggle("has-light-ink", gallery.hasLightInk);
byId("cells").hidden = true;
keepSharp(byId("board"), () => byId("board"));
setUpActions();
setUpThumbnails(numberAt, select);
onPress("previous", () => step(-1n));
onPress("next", () => step(1n));
byId("number").addEventListener("change", () => follow(byId("number").value, select));
addEventListener("hashchange", () => follow(location.hash.slice(1), select));
addEventListener("keydown", event => {
  if (!STEPS[event.key] || !isForBoard(event)) return;
  event.preventDefault();
  step(STEPS[event.key]);
});
follow(location.hash.slice(1), show);
