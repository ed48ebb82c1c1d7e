// Finding and making elements. Text only ever enters the page as text.

export const byId = (id) => document.getElementById(id);

/** An element with these attributes, and with children that are elements or strings. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export const radios = (name) => [...document.getElementsByName(name)];
export const checkedValue = (name) => radios(name).find((radio) => radio.checked).value;

/** Checks the radio button that has this value, or none. */
export function check(name, value) {
  for (const radio of radios(name)) radio.checked = radio.value === value;
}

export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (count, noun) => `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** Puts `text` on the clipboard. Where that is not allowed, it selects the `source` element, and gives false. */
export async function copyText(text, source) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    getSelection().selectAllChildren(source);
    return false;
  }
}

/** The step of each arrow key. */
export const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Clears a canvas, and returns a context that counts in the page's pixels, with its size. */
export function freshContext(canvas) {
  const { width, height } = canvas.getBoundingClientRect();
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const context = canvas.getContext("2d");
  context.scale(devicePixelRatio, devicePixelRatio);
  return { context, width, height };
}
