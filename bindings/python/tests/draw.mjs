// node draw.mjs REQUEST FORMAT FILE...: prints what the WebAssembly module draws.

import { readFileSync } from "node:fs";

import { instantiate } from "../../site/module.js";

const [request, format, ...names] = process.argv.slice(2);
const module = await WebAssembly.compile(readFileSync(new URL("../../../target/site/triomino.wasm", import.meta.url)));
const call = await instantiate(module);
const contents = names.map((name) => readFileSync(name));
const list = JSON.stringify(names.map((name, index) => [name, contents[index].length]));
process.stdout.write(call("draw", request, format, Buffer.concat([Buffer.from(`${list}\n`), ...contents])));
