// The design: keys and their values as text, kept in the address. The key that was edited last comes last.

import { fileNamed } from "./files.js";
import { catalog } from "./server.js";

/** The changes of one gesture, with pauses under this many milliseconds, are one entry of the history. */
const SAME_EDIT_MS = 1000;
/** Browsers refuse to rewrite the address many times a second. */
const ADDRESS_DELAY_MS = 350;

const listeners = [];
let values = fromAddress();
let lastEdit = null;
let lastRewrite = 0;
let addressTimer = null;

function fromAddress() {
  return new URLSearchParams(location.hash.slice(1) || catalog.start);
}

/** Some characters are left as they are, so that the address can be read. */
export const encoded = () => values.toString().replace(/%2C|%2F|%3A/g, decodeURIComponent);

/** What the user gave, or `null`. */
export const get = (key) => values.get(key);

export const template = () => fileNamed(get("template")) ?? catalog.templates.find(({ name }) => name === get("template"));

/** The key that gives the size, if the user has given one. Earlier ones hold again once it is reset. */
export const sizeKey = () => [...values.keys()].findLast((key) => catalog.sizeKeys.includes(key));

/** The keys that say only what is in view. The proof has a view of its own. */
export const VIEW_KEYS = ["crop", "step-crop"];

/** Whether an encoded state is the present one, but for the `ignored` keys. */
export function matches(other, ignored) {
  const rest = (entries) => JSON.stringify([...entries].filter(([key]) => !ignored.includes(key)));
  return rest(new URLSearchParams(other)) === rest(values);
}

/** What the template gives, or `null`. A size of the user's replaces the template's. */
export function inherited(key) {
  const { sizeKeys } = catalog;
  const isReplaced = sizeKeys.includes(key) && sizeKeys.some((other) => other !== key && values.has(other));
  return isReplaced ? null : (template()?.values[key] ?? null);
}

export const effective = (key) => get(key) ?? inherited(key);

/** Calls `listener` now, and after each change. */
export function watch(listener) {
  listeners.push(listener);
  listener();
}

/** Tells all who watch of a change. */
export const announce = () => listeners.forEach((listener) => listener());

/** Sets keys, and removes those whose value is `null`. `gesture` names an edit that goes on. */
export function change(changes, gesture = null) {
  const before = encoded();
  values = changed(changes);
  if (encoded() === before) return;
  record(before, gesture);
  announce();
}

function changed(changes) {
  const next = new URLSearchParams(values);
  for (const [key, value] of Object.entries(changes)) {
    if (value !== null && String(value) === next.get(key)) continue;
    next.delete(key);
    if (value !== null) next.set(key, value);
  }
  if (!next.has("step")) next.delete("step-crop");
  return next;
}

/** What `read` would give after these `changes`. */
export function supposing(changes, read) {
  const present = values;
  values = changed(changes);
  try {
    return read();
  } finally {
    values = present;
  }
}

/** Whether a switch or an optional value is on. */
export const isOn = (value) => value !== null && !/^(false|no|off|none|0)$/i.test(value.trim());

export function startOver() {
  const cleared = Object.fromEntries([...values.keys()].map((key) => [key, null]));
  change({ ...cleared, ...catalog.start });
}

function record(before, gesture) {
  const now = performance.now();
  const goesOn = gesture !== null && lastEdit?.gesture === gesture && now - lastEdit.time < SAME_EDIT_MS;
  lastEdit = { gesture, time: now };
  if (goesOn) {
    const wait = lastRewrite + ADDRESS_DELAY_MS - now;
    if (wait <= 0) rewriteAddress(encoded());
    else addressTimer ??= setTimeout(() => rewriteAddress(encoded()), wait);
  } else {
    if (addressTimer !== null) rewriteAddress(before);
    history.pushState(null, "", `#${encoded()}`);
  }
}

function rewriteAddress(state) {
  clearTimeout(addressTimer);
  addressTimer = null;
  lastRewrite = performance.now();
  history.replaceState(null, "", `#${state}`);
}

rewriteAddress(encoded());

addEventListener("popstate", () => {
  values = fromAddress();
  lastEdit = null;
  rewriteAddress(encoded());
  announce();
});
