// The WebAssembly module, which decides all that a picture looks like.

#let module = plugin("triomino.wasm")

/// What each drawing option takes, such as "length" or "color".
#let option-kinds = json(module.options()).map(row => (row.key, row.kind)).to-dict()

#let encode(value) = bytes(json.encode(value, pretty: false))

/// `files` are pairs of a name and bytes.
#let packed(files) = {
  let list = encode(files.map(((name, content)) => (name, content.len())))
  files.fold(list + bytes("\n"), (all, (_, content)) => all + content)
}

/// The module's answer to a request for a picture.
#let typeset(request, setting, files) = json(module.typeset(encode(request), encode(setting), packed(files)))

/// The same for a count.
#let tally(request, files) = json(module.count(encode(request), packed(files)))
