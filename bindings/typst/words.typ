// Content as text that the module can wrap and place. Each piece that is no plain text, such as a
// formula, stands in it as one private character.

#let first-private = 0x100000
#let private = regex("[\u{100000}-\u{10fffd}]")

#let sequence = [].func()
#let space = [ ].func()
#let styled = text(red)[a].func()

/// `body` as a paragraph of that width within a line, which it scales with.
#let boxed(body, width) = {
  let edges = (top-edge: text.top-edge, bottom-edge: text.bottom-edge)
  box(width: width / text.size * 1em, align(start, text(..edges, body)))
}

/// Whether it has something that needs a width of its own, or whole lines.
#let is-block(body) = {
  let kind = body.func()
  let inner = if kind == sequence { body.children } else if kind == styled { (body.child,) } else { () }
  let blocks = (list.item, enum.item, terms.item, list, enum, terms, align, block, grid, table, stack, pad, heading, v)
  kind in blocks or (kind == h and type(body.amount) == fraction) or inner.any(is-block)
}

/// Content with a list or the like is left to Typst as a whole. Any fractional space gets
/// half an em.
#let as-one-if-block(body) = if is-block(body) { boxed(body, measure(body).width + text.size / 2) } else { body }

/// `body` as text, and `pieces` with those of `body` after them. `dress` gives a piece the styles
/// of what is around it.
#let encode(body, pieces, dress: none) = {
  let kind = body.func()
  let dressed(piece) = if dress == none { piece } else { dress(piece) }
  if kind in (space, linebreak, parbreak) {
    (if kind == space { " " } else { "\n" }, pieces)
  } else if kind == text and dress == none and "$" not in body.text {
    (body.text, pieces)
  } else if kind == sequence or (kind == text and " " in body.text) {
    // A line may break between these.
    let parts = if kind == text { body.text.split(" ").map(text).intersperse([ ]) } else { body.children }
    let all = ""
    for part in parts {
      (part, pieces) = encode(part, pieces, dress: dress)
      all += part
    }
    (all, pieces)
  } else if kind in (emph, strong) {
    encode(body.body, pieces, dress: piece => dressed(kind(piece)))
  } else if kind == styled {
    encode(body.child, pieces, dress: piece => dressed(styled(piece, body.styles)))
  } else {
    if kind == math.equation and body.at("block", default: false) {
      body = math.equation(math.display(body.body), alt: body.at("alt", default: none))
    }
    (str.from-unicode(first-private + pieces.len()), pieces + (dressed(body),))
  }
}

#let index-of(character) = character.to-unicode() - first-private
#let piece-for(character, pieces) = pieces.at(index-of(character), default: [])

/// `pieces`, with each that is wider than `most` in its line made to wrap by itself.
#let narrowed(pieces, runs, most) = {
  for run in runs {
    for found in run.text.matches(private) {
      let (piece, width) = (piece-for(found.text, pieces), most * (text.size / (run.size * 1pt)))
      if measure(piece).width <= width { continue }
      let inner = if piece.func() == box and piece.has("body") { piece.body } else { piece }
      pieces.at(index-of(found.text)) = boxed(inner, width)
    }
  }
  pieces
}

/// The content that `encode` gave `text` for.
#let decode(text, pieces) = {
  if pieces == () { return text }
  let start = 0
  for found in text.matches(private) {
    [#text.slice(start, found.start)#piece-for(found.text, pieces)]
    start = found.end
  }
  [#text.slice(start)]
}

/// What content says, as far as plain text can.
#let spoken(body) = {
  let parts = body.fields()
  if parts.at("alt", default: none) != none {
    parts.alt
  } else if body.func() == space {
    " "
  } else if body.func() == smartquote {
    if parts.at("double", default: true) { "\"" } else { "'" }
  } else {
    let marks = (t: "^", b: "_", denom: "/", radicand: "√")
    for name in ("text", "children", "body", "child", "base", "b", "t", "num", "denom", "radicand") {
      let part = parts.at(name, default: none)
      if part == none { continue }
      marks.at(name, default: "")
      for one in (part,).flatten() { if type(one) == content { spoken(one) } else { str(one) } }
    }
  }
}

/// `text` for alt text, which holds no content.
#let spell-out(text, pieces) = text.replace(private, found => "" + spoken(piece-for(found.text, pieces)))
