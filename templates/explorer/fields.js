// One labeled control for an option, made from its row in the catalog.

import { changeKeepingCells } from "./cells.js";
import { element } from "./dom.js";
import { itemsOf } from "./files.js";
import { catalog, optionOf } from "./server.js";
import * as state from "./state.js";

/** Half a length or half a color is an error, so such values wait for a pause in the typing. */
const TYPING_PAUSE_MS = 450;

const LIST_HINT = "A heading\nand its lines\n\nAfter a blank line, another";

const { isOn } = state;

/** For each field with text that the state does not have yet, what puts it there. */
const uncommitted = new Set();

export const isTyping = () => uncommitted.size > 0;
export const commitTyping = () => [...uncommitted].forEach((commit) => commit());

/** What gives way to a new image or to new lettering. Those choose their own k and defect. */
function roomFor(key, value) {
  const other = { image: "lettering", lettering: "image" }[key];
  if (!other || value === null || (key === "lettering" && state.get(key) !== null)) return {};
  const isSquare = ["board", "drawing", "region", "from", "file", "hole", "tiles", "tiling"].every((name) => state.get(name) === null);
  const keys = [other, "scheme", "graded", "step", ...(isSquare ? ["k", "defect", "crop"] : [])];
  return Object.fromEntries(keys.map((name) => [name, null]));
}

/** Sets an option, or with `null` leaves it to the template. */
export const setOption = (key, value, gesture = null) => changeKeepingCells({ ...roomFor(key, value), [key]: value }, gesture);

/** The same for a control that shows the template's value as its own. To go back to that is no change. */
export const setUnlessInherited = (key, value, gesture = null) =>
  setOption(key, value === state.inherited(key) ? null : value, gesture);

/** A button that shows while the user has set `key`, and undoes that. It goes into `holder`. */
export function resetButton(key, name, holder) {
  const label = `Reset ${name.toLowerCase()}`;
  const button = element("button", { class: "reset quiet", "aria-label": label, title: label }, "×");
  button.onclick = () => {
    holder.querySelector("input, select, textarea").focus();
    setOption(key, null);
  };
  state.watch(() => holder.classList.toggle("changed", state.get(key) !== null));
  return button;
}

/** Keeps an input and the state alike, without disturbing what is being typed. Text that is not complete waits for Enter. */
export function bindText(input, { read, write, isImmediate = false, isComplete = () => true }) {
  let known = null;
  let timer = null;
  const commit = () => {
    clearTimeout(timer);
    uncommitted.delete(commit);
    if (input.value === known) return;
    known = input.value;
    write(input.value);
  };
  input.oninput = () => {
    clearTimeout(timer);
    uncommitted.add(commit);
    if (isImmediate) commit();
    else if (isComplete(input.value)) timer = setTimeout(commit, TYPING_PAUSE_MS);
  };
  input.onchange = input.onblur = commit;
  state.watch(() => {
    if (read() !== known) input.value = known = read();
  });
  return input;
}

export function textInput(placeholder = "") {
  return element("input", { type: "text", placeholder, autocomplete: "off", spellcheck: "false" });
}

/** What an empty field shows: the template's value, or else the form of a value. */
function placeholder({ key, valueName }) {
  const forms = { LEN: "auto", N: "auto", COLOR: "auto", "LEN|PERCENT": "auto", CELLS: "auto", NAME: "none" };
  return state.inherited(key) ?? forms[valueName] ?? valueName.toLowerCase();
}

function valueInput(option) {
  const { key } = option;
  const input = bindText(textInput(), {
    read: () => state.get(key) ?? "",
    write: (text) => setOption(key, text.trim() === "" ? null : text, key),
  });
  state.watch(() => {
    input.placeholder = placeholder(option);
    const isReplaced = catalog.sizeKeys.includes(key) && state.get(key) !== null && state.sizeKey() !== key;
    input.classList.toggle("replaced", isReplaced);
    input.title = isReplaced ? `${optionOf(state.sizeKey()).label} gives the size in its place, until that is reset` : "";
  });
  return input;
}

function checkbox(key, on, off) {
  const box = element("input", { type: "checkbox" });
  box.onchange = () => {
    // On a large board, the defect has a ring unless that is turned off.
    const isInherited = key !== "locate" && box.checked === isOn(state.inherited(key));
    setOption(key, isInherited ? null : box.checked ? on : off);
  };
  state.watch(() => (box.checked = isOn(state.effective(key))));
  return box;
}

/** Any CSS color as `#rrggbb`, which is all that a color input takes; `null` if it is none. */
function hexColor(color) {
  const context = element("canvas").getContext("2d");
  context.fillStyle = "transparent";
  context.fillStyle = color;
  return context.fillStyle.startsWith("#") ? context.fillStyle : null;
}

/** It opens the browser's chooser of files, for the use `key`. */
export function chooseButton(key) {
  return element("button", { class: "choose", "data-gives": key, "aria-label": `Choose a file for ${key}` }, "File…");
}

/** The value of an option that names files, whoever gave it. */
export const filesFor = (key) => state.get(key) ?? catalog.files[key] ?? state.inherited(key);

/** The name of a file, which `read` gives, and a way to choose another. */
export function fileControls(key, read) {
  const name = Object.assign(textInput("none"), { readOnly: true });
  state.watch(() => (name.value = read() ?? ""));
  return [name, chooseButton(key)];
}

/** For each kind of control, its elements. The first one gets the label. */
const CONTROLS = {
  switch: ({ key }) => [checkbox(key, "true", "false")],

  optional(option) {
    const input = valueInput(option);
    input.ariaLabel = `Value of ${option.key}`;
    state.watch(() => (input.hidden = !isOn(state.effective(option.key)) && document.activeElement !== input));
    return [checkbox(option.key, option.usual, "none"), input];
  },

  choice({ key, choices }) {
    const unset = element("option", { value: "" });
    const select = element("select", {}, unset, ...choices.map((choice) => element("option", {}, choice)));
    select.onchange = () => setOption(key, select.value || null);
    state.watch(() => {
      unset.textContent = state.inherited(key) === null ? "default" : `${state.inherited(key)} (template)`;
      select.value = state.get(key) ?? "";
    });
    return [select];
  },

  value(option) {
    const input = valueInput(option);
    if (option.key === "palette") return [input, chooseButton(option.key)];
    if (option.suggestions.length === 0) return [input];
    const id = `suggestions-${option.key}`;
    input.setAttribute("list", id);
    return [input, element("datalist", { id }, ...option.suggestions.map((value) => element("option", { value })))];
  },

  color(option) {
    const well = element("input", { type: "color", "aria-label": `Pick the ${option.key}` });
    well.oninput = () => setOption(option.key, well.value, option.key);
    state.watch(() => {
      const color = hexColor(state.effective(option.key));
      well.classList.toggle("unset", color === null);
      well.value = color ?? "#ffffff";
    });
    return [valueInput(option), well];
  },

  // The template's text is there to be edited, and an empty field removes it.
  text: ({ key, repeats }) => [
    bindText(element("textarea", repeats ? { rows: 4, placeholder: LIST_HINT } : { rows: 1 }), {
      read: () => state.effective(key) ?? "",
      write: (text) => setUnlessInherited(key, text === "" && state.inherited(key) === null ? null : text, key),
      isImmediate: true,
    }),
  ],

  file({ key, repeats }) {
    const controls = fileControls(key, () => itemsOf(filesFor(key)).join(", "));
    const attributes = { class: "choose", "data-gives": key, "data-adds": "", "aria-label": `Add another ${key}` };
    const add = element("button", attributes, "+");
    state.watch(() => (add.hidden = !filesFor(key)));
    return repeats ? [...controls, add] : controls;
  },
};

/** A row of a label, controls, and room for messages. */
export function row(key, name, help, controls) {
  controls[0].id = `field-${key}`;
  controls[0].setAttribute("aria-describedby", `help-${key} problems-${key}`);
  const field = element("div", { class: "field", "data-key": key });
  field.append(
    element("label", { for: `field-${key}`, title: help }, name),
    element("div", { class: "control" }, ...controls),
    resetButton(key, name, field),
    element("p", { class: "help", id: `help-${key}` }, help),
    element("ul", { class: "problems", id: `problems-${key}` }),
  );
  return field;
}

export function field(option, name = option.label) {
  return row(option.key, name, option.help, CONTROLS[option.control](option));
}
