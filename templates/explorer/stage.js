// The preview: asks for the picture of each state, and shows it.

import { byId, clamp } from "./dom.js";
import { catalog, post } from "./server.js";
import { placeSheet } from "./sheet.js";
import * as state from "./state.js";

/** A window that is being resized gets a new picture once it rests this long. */
const RESIZE_PAUSE_MS = 200;

const stage = byId("stage");

/**
 * The last `picture` that could be drawn, with its `state`. A picture has the `frame` of its board in
 * shares of the page, and the `view` that shows there in cells.
 */
export const shown = { picture: null, state: null };

const listeners = [];
/** Cancels the request that is under way, if any, and has the state that it `asked` for. */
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

export async function refresh() {
  pending?.abort();
  const asked = state.encoded();
  const request = (pending = Object.assign(new AbortController(), { asked }));
  stage.ariaBusy = "true";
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
    answer = { problems: [{ severity: "error", field: null, message: error.message }], isStopped: error.isStopped };
    if (error.isTooMuchWork) Object.assign(answer, await commandOf(asked, request.signal));
  }
  if (request !== pending) return;
  pending = null;
  if (asked === state.encoded()) stage.ariaBusy = "false";
  else refresh();
  byId("sheet").classList.toggle("outdated", !answer.picture);
  if (answer.picture) {
    const staysPut = shown.state !== null && state.matches(shown.state, [...state.VIEW_KEYS, "step"]);
    Object.assign(shown, { picture: answer.picture, state: asked });
    Object.assign(image, { id: "picture", alt: answer.picture.description });
    byId("picture").replaceWith(image);
    byId("sheet").classList.toggle("has-light-ink", answer.picture.hasLightInk);
    placeSheet(answer.picture, { staysPut });
  }
  latest = answer;
  listeners.forEach((listener) => listener(answer));
  waiting.splice(0).forEach((resolve) => resolve());
}

/** Where the picture is too much work for the page, its command is still of use. */
const commandOf = (asked, signal) => post("command", asked, {}, signal).then((response) => response.json(), () => ({}));

/** One view at a time: to cancel each for the next would show none until the gesture ends. */
function follow() {
  const isPanned = pending && pending.asked !== state.encoded() && state.matches(pending.asked, state.VIEW_KEYS);
  if (!isPanned) refresh();
}

export function startStage() {
  let timer = null;
  addEventListener("resize", () => {
    if (shown.picture) placeSheet(shown.picture, { staysPut: false });
    clearTimeout(timer);
    timer = setTimeout(refresh, RESIZE_PAUSE_MS);
  });
  state.watch(follow);
}
