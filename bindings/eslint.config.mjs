// Run in the project's folder: bindings/node_modules/.bin/eslint --config bindings/eslint.config.mjs .

import js from "@eslint/js";
import globals from "globals";

/** These are older than the linter. Every other file is checked. */
const OLDER = [
  "templates/gallery/{actions,gallery,main,picker,selection,stage,thumbnails,words}.js",
  "templates/explorer/{board,dom,fields,gestures,main,panels,pickers,pointing,problems,proof}.js",
  "templates/explorer/{saving,server,sketch,stage,state,swatches,view}.js",
];

export default [
  { ignores: ["**/target/", "gallery/", ...OLDER] },
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  // The page joins these into one script.
  { files: ["templates/gallery/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
