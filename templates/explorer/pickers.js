// The choices that are made from small pictures.

import { changeKeepingCells } from "./cells.js";
import { capitalized, check, element } from "./dom.js";
import { field, fileControls, resetButton, row, setUnlessInherited } from "./fields.js";
import { fileNamed } from "./files.js";
import { catalog, optionOf, post } from "./server.js";
import { onAnswer } from "./stage.js";
import * as state from "./state.js";
import { swatches } from "./swatches.js";

export const PICKED = ["style", "scheme", "palette"];
/** A template brings its own look. The size, the view and the user's texts stay. */
const LOOK_GROUPS = ["Pieces", "Lines", "Color"];
const LOOK_KEYS = ["layout", "text-color"];

/** The small pictures that are yet to be asked for. */
const unloaded = [];

/** `choices` have a `value`, and may have a `name` and a `help`. */
function picker(key, choices, chosen, choose) {
  const tile = ({ value, name = value, help = name }) => {
    const radio = element("input", { type: "radio", name: key, value });
    radio.onchange = () => choose(value);
    const picture = element("img", { alt: "" });
    unloaded.push({ picture, key, value });
    return element("label", { class: "tile", title: help }, radio, picture, element("span", {}, name));
  };
  const name = capitalized(key);
  const section = element("section", { class: "picker", "data-key": key });
  section.append(
    element("h2", {}, name),
    element("div", { class: "tiles", role: "radiogroup", "aria-label": name }, ...choices.map(tile)),
  );
  document.getElementById("look").append(section);
  state.watch(() => check(key, chosen()));
  return section;
}

export function chooseTemplate(name) {
  const isLook = ({ key, group }) => LOOK_GROUPS.includes(group) || LOOK_KEYS.includes(key);
  const cleared = catalog.options.filter(isLook).map(({ key }) => [key, null]);
  changeKeepingCells({ ...Object.fromEntries(cleared), template: name || null });
}

export function addPickers() {
  const isPoster = (template) => "layout" in template.values;
  const templates = catalog.templates
    .toSorted((a, b) => isPoster(b) - isPoster(a))
    .map(({ name, help }) => ({ value: name, name: name.replace(/^poster-|^.*[/\\]/, ""), help: `${name}: ${help}` }));
  const none = { value: "", name: "none", help: "No template" };
  const section = picker("template", [none, ...templates], () => state.get("template") ?? "", chooseTemplate);
  const own = fileControls("template", () => fileNamed(state.get("template"))?.name);
  const ownRow = row("template", "Your own", "A template that you have saved.", own);
  ownRow.removeAttribute("data-key");
  section.append(ownRow);

  for (const option of PICKED.map(optionOf)) {
    const { key, choices, suggestions } = option;
    // The first keyword of an option is its default.
    const chosen = () => state.effective(key) ?? choices[0];
    const values = [...choices, ...suggestions].map((value) => ({ value }));
    const section = picker(key, values, chosen, (value) => setUnlessInherited(key, value));
    section.firstChild.after(resetButton(key, key, section));
    if (choices.length > 0) {
      section.append(element("ul", { class: "problems" }));
    } else {
      section.removeAttribute("data-key");
      section.append(swatches(), field({ ...option, suggestions: [], valueName: "navy, gold, #c33" }, "Own colors"));
    }
  }
  // By default, the style depends on any image, the scheme on the board's size, and the palette on the scheme.
  onAnswer(({ style, scheme, palette }) => {
    if (palette && state.effective("style") === null) check("style", style ?? optionOf("style").choices[0]);
    if (scheme && state.effective("scheme") === null) check("scheme", scheme);
    if (palette) check("palette", palette.name);
  });
}

/** The small pictures wait until the large one is there, and come one by one so as not to hold it up. */
export async function loadThumbnails({ isStopped }) {
  if (isStopped) return;
  for (const { picture, key, value } of unloaded.splice(0)) {
    // One that cannot be drawn stays blank, and choosing it tells why.
    const askAgain = ({ isStopped }) => void (isStopped && unloaded.push({ picture, key, value }));
    const png = await post("thumbnail", "", { key, value }).then((response) => response.blob()).catch(askAgain);
    if (png) picture.src = URL.createObjectURL(new Blob([png], { type: "image/png" }));
  }
}
