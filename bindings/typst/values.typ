// Turns Typst's values into those of a request. It needs a context, for lengths in em.

#import "module.typ": option-kinds
#import "words.typ": as-one-if-block, encode

/// The keys that may be given a file.
#let takes-file(key) = (
  key in ("from", "template") or option-kinds.at(key, default: none) in ("file", "palette")
)

/// The color of the page as one opaque color, if it has one.
#let page-color() = {
  let fill = if type(page.fill) == gradient { page.fill.sample(50%) } else { page.fill }
  if type(fill) != color { return none }
  let (.., alpha) = rgb(fill).components()
  color.mix((rgb(fill).opacify(100%), alpha), (white, 100% - alpha), space: rgb).to-hex()
}

/// What `none` means for `key`.
#let nothing(key) = {
  if key == "defect" { return "none" }
  let by-kind = (text: "", file: "", length: 0, switch: false, choice: "none", optional: "none")
  // The page's own color looks the same as none, and tells the module what must show on it.
  let behind = if type(page.fill) == color { page-color() } else { "transparent" }
  let by-key = (background: behind)
  by-key.at(key, default: by-kind.at(option-kinds.at(key, default: ""), default: none))
}

/// A length. `room` is the size of the container, which a ratio is a share of.
#let points(key, value, room) = {
  let value = value + 0% + 0pt
  let length = value.length.to-absolute()
  if value.ratio != 0% {
    let side = if key == "max-height" { room.height } else { room.width }
    assert(
      side.pt() < float.inf,
      message: "`" + key + "` is a share of a page that has no fixed size; give a length, as in 6cm",
    )
    length += side * value.ratio
  }
  repr(calc.round(length.pt(), digits: 4)) + "pt"
}

/// A value that holds no others, and is neither a file nor content.
#let single(key, value, room) = {
  let kind = type(value)
  if value == auto {
    if key in ("hole", "outlines") { "auto" }
  } else if value == none {
    nothing(key)
  } else if kind in (str, int, float, bool) {
    value
  } else if kind == color {
    if rgb(value).components().last() == 0% { "transparent" } else { rgb(value).to-hex() }
  } else if kind == ratio and key in ("spacing", "radius") {
    repr(value / 1%) + "%"
  } else if kind == ratio and key in ("scale", "size") {
    value / 100%
  } else if kind in (length, ratio, relative) {
    points(key, value, room)
  } else if kind == angle {
    value.deg()
  } else if kind == datetime {
    value.display()
  } else if kind == alignment and key == "text-at" {
    (value.y, value.x).filter(side => side != none).map(repr).join("-")
  } else if kind == alignment {
    repr(value)
  } else if kind in (symbol, decimal) {
    str(value)
  } else {
    assert(false, message: "`" + key + "` takes no " + str(kind) + "; see the manual for its values")
  }
}

/// The value of `key` as JSON can hold it, and `kept` with its `files` and its `pieces` of content.
#let plain(key, value, room, kept) = {
  let kind = type(value)
  // As `read` gives it, a file is text.
  let is-read = kind == str and takes-file(key) and ("\n" in value or value.starts-with("<"))
  if kind in (bytes, path) or is-read {
    let name = key + if kept.files != () { "-" + str(kept.files.len() + 1) } + ".bytes"
    kept.files.push((name, if kind == path { read(value, encoding: none) } else { bytes(value) }))
    (name, kept)
  } else if kind == content {
    assert(
      not takes-file(key) and key != "region",
      message: "`" + key + "` takes no content; for a file, give its `path(..)`",
    )
    let (text, pieces) = encode(as-one-if-block(value), kept.pieces)
    assert(
      key != "lettering" or pieces.len() == kept.pieces.len(),
      message: "`lettering` is made of Ls, so it takes only plain text; give a string",
    )
    (text.trim(), kept + (pieces: pieces))
  } else if kind == dictionary and key == "vary" and value.len() > 1 {
    // A list keeps their order, which is that of the rows and the columns.
    plain(key, value.pairs().map(pair => (pair,).to-dict()), room, kept)
  } else if kind in (array, dictionary) {
    let pairs = if kind == array { value.map(item => (key, item)) } else { value.pairs() }
    let done = ()
    for (key, item) in pairs {
      (item, kept) = plain(key, item, room, kept)
      done.push((key, item))
    }
    (if kind == array { done.map(((_, item)) => item) } else { done.to-dict() }, kept)
  } else {
    (single(key, value, room), kept)
  }
}
