// The WebAssembly module, which decides all that a picture looks like.

#let module = plugin("triomino.wasm")

/// What each drawing option takes, such as "length" or "color".
#let option-kinds = json(module.options()).map(row => (row.key, row.kind)).to-dict()

/// The module's answer to a request. `files` are pairs of a name and bytes.
#let typeset(request, setting, files) = {
  let encode(value) = bytes(json.encode(value, pretty: false))
  let list = encode(files.map(((name, content)) => (name, content.len())))
  let packed = files.fold(list + bytes("\n"), (all, (_, content)) => all + content)
  json(module.typeset(encode(request), encode(setting), packed))
}
