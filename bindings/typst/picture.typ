// Asks the module for a picture, and sets its text.

#import "module.typ": typeset
#import "values.typ": page-color, plain
#import "words.typ": decode, narrowed, spell-out

/// Most pictures have no other text, and so need to be laid out only once.
#let digits = "0123456789".clusters().map(digit => (text: digit, family: none, bold: false, italic: false))

/// The share of a picture's width beyond which a link or other content wraps by itself.
#let widest-piece = 0.92

/// The text of `run` in its font, on one line. An empty box that is `strut` high stands on its
/// baseline, which tells where that is.
#let line-of(run, pieces, strut) = {
  set par(justify: false, first-line-indent: 0pt, hanging-indent: 0pt)
  set text(top-edge: "bounds", bottom-edge: "bounds", overhang: false)
  set text(font: run.family.split(",").map(str.trim)) if run.family != none
  set text(weight: "bold") if run.bold
  set text(style: "italic") if run.italic
  // The boxes also keep any space at either end.
  [#box(height: strut)#decode(run.text, pieces)#box()]
}

/// `word` with its width, its ascent and its descent, in ems.
#let measured(word, pieces) = {
  let strut = 100 * text.size
  let (width, height) = measure(line-of(word, pieces, 0pt))
  let descent = measure(line-of(word, pieces, strut)).height - strut
  (word, (width, height - descent, descent).map(length => length / text.size))
}

/// `run` at its place in a picture of that size.
#let placed(run, pieces, width, height) = {
  set text(size: run.size * 1pt, fill: rgb(run.color))
  set text(tracking: run.tracking * 1pt) if run.tracking != 0
  // In this much room, no line breaks.
  let room = 2 * width
  let line = align((left, center, right).at(int(2 * run.anchor)), line-of(run, pieces, height))
  place(top + left, dx: run.x * 1pt - run.anchor * room, dy: run.y * 1pt - height, block(width: room, line))
}

/// A package cannot warn, but Typst warns of a font that it does not find, and says its name.
#let warn(message) = {
  set text(font: "(no font is missing) triomino warns: " + message)
}

/// An error arises only as the page is laid out, when Typst no longer knows the call.
#let call-in-brief(name, args) = {
  let shown = repr(args).trim("arguments", at: start).replace(regex("\\s+"), " ").replace("( ", "(").clusters()
  "triomino." + name + if shown.len() > 80 { shown.slice(0, 76).join() + " …)" } else { shown.join() }
}

/// The picture of `request`, which the function `name` made from `args`.
#let picture(name, args, request) = layout(room => {
  let (request, (files, pieces)) = plain("", request, room, (files: (), pieces: ()))
  let line = if 0 < room.width.pt() and room.width.pt() < float.inf { room.width.pt() }
  let is-opaque = type(text.fill) == color and rgb(text.fill).components().last() == 100%
  let document = (
    font_size: text.size.pt(),
    width: line,
    background: page-color(),
    text_color: if is-opaque { rgb(text.fill).to-hex() },
  )
  let ask(pieces) = {
    let (answer, known) = ((missing: digits), ())
    while "missing" in answer {
      known += answer.missing.map(word => measured(word, pieces))
      answer = typeset(request, (document: document, measured: known), files)
    }
    if "error" in answer {
      assert(false, message: spell-out(answer.error, pieces) + "\n  in " + call-in-brief(name, args))
    }
    answer
  }
  let answer = ask(pieces)
  if pieces != () {
    let most = widest-piece * calc.min(answer.width, if line == none { float.inf } else { line }) * 1pt
    let narrower = narrowed(pieces, answer.layers.map(layer => layer.texts).flatten(), most)
    if narrower != pieces { (pieces, answer) = (narrower, ask(narrower)) }
  }
  for message in answer.warnings { warn(message + "; in " + call-in-brief(name, args)) }

  let (width, height) = (answer.width * 1pt, answer.height * 1pt)
  set block(fill: none, stroke: none, inset: 0pt, outset: 0pt, clip: false)
  set box(fill: none, stroke: none, inset: 0pt, outset: 0pt)
  block(width: width, height: height, breakable: false, for (index, layer) in answer.layers.enumerate() {
    let drawing = image.with(bytes(layer.svg), format: "svg", width: width, height: height, fit: "stretch")
    place(top + left, if index == 0 { drawing(alt: spell-out(answer.alt, pieces)) } else { pdf.artifact(drawing()) })
    for run in layer.texts { placed(run, pieces, width, height) }
  })
})
