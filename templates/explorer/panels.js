// Arranges the fields: the common ones in front, and all others folded away in their groups.

import { byId, element } from "./dom.js";
import { field } from "./fields.js";
import { PICKED } from "./pickers.js";
import { catalog, optionOf } from "./server.js";
import * as state from "./state.js";

const COMMON = {
  Image: ["image", "lettering", "max-pieces"],
  Page: ["paper", "landscape", "layout", "background", "text-color", "title", "subtitle", "caption", "font"],
  Event: ["date", "place", "section", "link", "qr", "logo", "logo-size", "text-at"],
  Recursion: ["graded", "outlines", "labels"],
};

export function addFields() {
  for (const [name, keys] of Object.entries(COMMON)) {
    const fields = keys.map((key) => field(optionOf(key)));
    byId("options").append(element("section", {}, element("h2", {}, name), ...fields));
  }
  const placed = [...PICKED, ...Object.values(COMMON).flat()];
  const others = catalog.options.filter(({ key }) => !placed.includes(key));
  for (const name of new Set(others.map(({ group }) => group))) {
    const options = others.filter(({ group }) => group === name);
    const count = element("span");
    state.watch(() => {
      const changed = options.filter(({ key }) => state.get(key) !== null);
      count.textContent = changed.length > 2 ? `${changed.length} set` : changed.map(({ key }) => key).join(", ");
    });
    const fields = element("div", {}, ...options.map((option) => field(option)));
    byId("options").append(element("details", { "data-group": name }, element("summary", {}, name, count), fields));
  }
}
