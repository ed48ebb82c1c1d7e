// The palette's colors one by one. To change one makes the palette the user's own.

import { element } from "./dom.js";
import { setOption } from "./fields.js";
import { isBusy, onAnswer, upToDate } from "./stage.js";
import * as state from "./state.js";

const wells = element("div", { id: "swatches", role: "group", "aria-label": "Colors of the palette" });
/** The list that the wells last put into the state. */
let written = null;

async function changeColor({ target }) {
  const color = target.value;
  // Until its answer is there, the wells have the palette from before the last choice.
  if (state.get("palette") !== written || written === null) await upToDate();
  target.value = color;
  written = [...wells.children].map((well) => well.value).join(",");
  setOption("palette", written, "palette");
}

export function swatches() {
  wells.oninput = changeColor;
  onAnswer(({ palette }) => {
    if (!palette || isBusy()) return;
    // The wells stay, since a browser closes the chooser of one that is replaced.
    while (wells.children.length > palette.colors.length) wells.lastChild.remove();
    while (wells.children.length < palette.colors.length) {
      wells.append(element("input", { type: "color", "aria-label": `Color ${wells.children.length + 1}` }));
    }
    palette.colors.forEach((color, index) => (wells.children[index].value = color));
  });
  return wells;
}
