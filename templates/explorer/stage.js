// The preview: asks for the picture of each state, shows it, and draws on top of it.

import { byId, clamp, freshContext } from "./dom.js";
import { catalog, post } from "./server.js";
import * as state from "./state.js";

/** A window that is being resized gets a new picture once it rests this long. */
const RESIZE_PAUSE_MS = 200;

const stage = byId("stage");
const sheet = byId("sheet");

/**
 * The last `picture` that could be drawn, with its `state` and its `drawing`. A picture has the
 * `frame` of its board in shares of the page, and the `view` that shows there in cells.
 */
export const shown = { picture: null, state: null, drawing: null };

/** What is drawn on top: the `view` that a gesture has reached, and `outlines` in cells. */
const overlay = { view: null, outlines: [] };

const listeners = [];
/** Cancels the request that is under way, if any. The server then stops drawing. */
let pending = null;

let latest = { problems: [] };
/** What to call at the next answer. */
const waiting = [];

export const isBusy = () => pending !== null;
export const latestAnswer = () => latest;

/** Waits for the answer to the last change, which may be one that a click has just ended. */
export async function upToDate() {
  while (isBusy()) await new Promise((resolve) => waiting.push(resolve));
}

/** Calls `listener` with each answer, once its picture shows. */
export function onAnswer(listener) {
  listeners.push(listener);
}

async function refresh() {
  pending?.abort();
  const request = (pending = new AbortController());
  stage.ariaBusy = "true";
  const asked = state.encoded();
  const pixels = (length) => clamp(Math.round(length * devicePixelRatio), 1, catalog.limits.screenSide);
  const room = { width: pixels(stage.clientWidth), height: pixels(stage.clientHeight) };
  const image = new Image();
  let answer;
  try {
    answer = await (await post("preview", asked, room, request.signal)).json();
    if (answer.picture) {
      image.src = answer.picture.source;
      await image.decode();
    }
  } catch (error) {
    answer = { problems: [{ severity: "error", field: null, message: error.message }] };
    if (error.isTooMuchWork) Object.assign(answer, await commandOf(asked, request.signal));
  }
  if (request !== pending) return;
  pending = null;
  stage.ariaBusy = "false";
  sheet.classList.toggle("outdated", !answer.picture);
  if (answer.picture) {
    Object.assign(shown, { picture: answer.picture, state: asked, drawing: answer.drawing });
    Object.assign(image, { id: "picture", alt: answer.picture.description });
    byId("picture").replaceWith(image);
    fitSheet();
  }
  latest = answer;
  listeners.forEach((listener) => listener(answer));
  waiting.splice(0).forEach((resolve) => resolve());
}

/** Where the picture is too much work for the page, its command is still of use. */
const commandOf = (asked, signal) => post("command", asked, {}, signal).then((response) => response.json(), () => ({}));

function fitSheet() {
  if (!shown.picture) return;
  const { naturalWidth, naturalHeight } = byId("picture");
  const scale = Math.min(stage.clientWidth / naturalWidth, stage.clientHeight / naturalHeight);
  sheet.style.width = `${Math.round(naturalWidth * scale)}px`;
  sheet.style.height = `${Math.round(naturalHeight * scale)}px`;
  sheet.hidden = false;
  drawOverlay();
}

/** The part `shares` of a rectangle. */
function part({ x, y, width, height }, shares) {
  return {
    x: x + shares.x * width,
    y: y + shares.y * height,
    width: shares.width * width,
    height: shares.height * height,
  };
}

/** Which shares of `whole` a rectangle or a point takes. */
function sharesOf(whole, { x, y, width = 0, height = 0 }) {
  return {
    x: (x - whole.x) / whole.width,
    y: (y - whole.y) / whole.height,
    width: width / whole.width,
    height: height / whole.height,
  };
}

/** Where a point of the window lies, in shares of the board's frame. */
export function inFrame(point) {
  return sharesOf(part(sheet.getBoundingClientRect(), shown.picture.frame), point);
}

/** The cell at a point of the window, or `null`. */
export function cellAt(point) {
  const shares = inFrame(point);
  if (![shares.x, shares.y].every((share) => share >= 0 && share < 1)) return null;
  const { x, y } = part(shown.picture.view, shares);
  return { row: Math.floor(y), col: Math.floor(x) };
}

export function setOverlay(changes) {
  Object.assign(overlay, changes);
  drawOverlay();
}

function drawOverlay() {
  if (!shown.picture?.frame) return;
  const { context, width, height } = freshContext(byId("marks"));
  const frame = part({ x: 0, y: 0, width, height }, shown.picture.frame);
  context.rect(frame.x, frame.y, frame.width, frame.height);
  context.clip();
  if (overlay.view) return drawMovedBoard(context, frame);
  const outlines = [...shown.picture.markedHoles.map(cornersOf), ...overlay.outlines];
  outlines.forEach((corners) => drawOutline(context, frame, corners));
}

export function cornersOf({ row, col }) {
  return [[0, 0], [1, 0], [1, 1], [0, 1]].map(([x, y]) => ({ x: col + x, y: row + y }));
}

/** Until the new picture is there, the old one is moved and stretched into its place. */
function drawMovedBoard(context, frame) {
  const [old, now, image] = [shown.picture.view, overlay.view, byId("picture")];
  context.fillStyle = getComputedStyle(stage).getPropertyValue("--desk");
  context.fill();
  const [x, y] = [Math.max(old.x, now.x), Math.max(old.y, now.y)];
  const width = Math.min(old.x + old.width, now.x + now.width) - x;
  const height = Math.min(old.y + old.height, now.y + now.height) - y;
  if (width <= 0 || height <= 0) return;
  const board = part({ x: 0, y: 0, width: image.naturalWidth, height: image.naturalHeight }, shown.picture.frame);
  const from = part(board, sharesOf(old, { x, y, width, height }));
  const to = part(frame, sharesOf(now, { x, y, width, height }));
  context.drawImage(image, from.x, from.y, from.width, from.height, to.x, to.y, to.width, to.height);
}

/** A light line on a dark one shows on any color. */
function drawOutline(context, frame, corners) {
  context.beginPath();
  for (const corner of corners) {
    // The sides are upright, so a corner that is far out of view may come closer.
    const { x, y } = sharesOf(shown.picture.view, corner);
    context.lineTo(frame.x + clamp(x, -1, 2) * frame.width, frame.y + clamp(y, -1, 2) * frame.height);
  }
  context.closePath();
  for (const [color, width] of [["#000", 4], ["#fff", 2]]) {
    context.strokeStyle = color;
    context.lineWidth = width;
    context.stroke();
  }
}

export function startStage() {
  let timer = null;
  addEventListener("resize", () => {
    fitSheet();
    clearTimeout(timer);
    timer = setTimeout(refresh, RESIZE_PAUSE_MS);
  });
  state.watch(refresh);
}
