// Tilings by L-triominoes, with their text set by Typst. Arguments have the names of the
// `triomino` command's options.

#let (tiling, steps, figure, sheet, count, heat-map) = {
  import "picture.typ": picture
  import "module.typ": option-kinds, tally
  import "values.typ": plain

  /// Refuses the likely slips that the module could not name.
  let check(name, args, positional: 0) = {
    let refuse(message) = assert(false, message: "triomino." + name + ": " + message)
    if args.pos().len() > positional { refuse("give the options by name, as in `k: 3`") }
    for (key, value) in args.named() {
      if option-kinds.at(key, default: none) == "length" and type(value) in (int, float) and value != 0 {
        refuse("`" + key + "` needs a unit, as in " + repr(value * 1pt))
      }
      if name == "count" and type(value) in (length, ratio, relative) {
        refuse("it draws nothing, so it takes no `" + key + "`; for a picture, use `triomino.heat-map`")
      }
      if name != "figure" and key in ("annotations", "panel") {
        refuse("`" + key + "` is for `triomino.figure`, which takes a board too")
      }
    }
  }

  /// One board, or with `vary` a comparison.
  ///
  /// ```typ
  /// #triomino.tiling(k: 3, defect: (1, 6), labels: "number", width: 6cm)
  /// ```
  let tiling(..args) = {
    check("tiling", args)
    picture("tiling", args, args.named() + (job: "render"))
  }

  /// The proof, one panel for each step.
  ///
  /// ```typ
  /// #triomino.steps(k: 3, defect: (1, 6))
  /// ```
  let steps(..args) = {
    check("steps", args)
    picture("steps", args, args.named() + (job: "steps"))
  }

  /// Panels with annotations. It takes the keys of a figure file, after any such file as a
  /// dictionary, a path or text.
  ///
  /// ```typ
  /// #triomino.figure(k: 3, annotations: ((dimension: "board", text: $2^k$),))
  /// #triomino.figure(toml("induction.toml"), width: 60%)
  /// ```
  let figure(..args) = {
    check("figure", args, positional: 1)
    let file = args.pos().at(0, default: (:))
    assert(
      type(file) != content,
      message: "triomino.figure takes the keys of a figure file; for a caption and a number, use Typst's `std.figure`",
    )
    if type(file) == str {
      assert("=" in file, message: "triomino.figure: for a file, give `path(" + repr(file) + ")`")
      file = bytes(file)
    }
    if type(file) != dictionary { file = toml(file) }
    let shapes = ("k", "board", "region", "from", "matrix")
    if shapes.any(key => key in args.named()) {
      for key in shapes { let _ = file.remove(key, default: none) }
    }
    // Drawing options override the file's as on the command line, where one size replaces another.
    let request = (job: "figure")
    for (key, value) in args.named() {
      if key in option-kinds { request.insert(key, value) } else { file.insert(key, value) }
    }
    picture("figure", args, request + (figure: file))
  }

  /// Many boards of one size: one for each defect, or with `tilings: true` the tilings of one.
  ///
  /// ```typ
  /// #triomino.sheet(board: (6, 6), tilings: true, unique: true)
  /// ```
  let sheet(..args) = {
    check("sheet", args)
    picture("sheet", args, args.named() + (job: "sheet"))
  }

  /// The number of tilings: an integer, or from 19 digits on a string. With `each-defect: true`, it is
  /// an array of rows, with `none` outside the board.
  ///
  /// ```typ
  /// The board has #triomino.count(board: (6, 6)) tilings.
  /// ```
  let count(..args) = {
    check("count", args)
    let (request, (files, ..)) = plain("", args.named() + (job: "count"), none, (files: (), pieces: ()))
    let answer = tally(request, files)
    if "error" in answer { assert(false, message: "triomino.count: " + answer.error) }
    let number(digits) = if digits != none and digits.len() < 19 { int(digits) } else { digits }
    if "rows" in answer { answer.rows.map(row => row.map(number)) } else { number(answer.total) }
  }

  /// The number of tilings for each position of the defect.
  ///
  /// ```typ
  /// #triomino.heat-map(k: 3)
  /// ```
  let heat-map(..args) = {
    check("heat-map", args)
    picture("heat-map", args, args.named() + (job: "count", each-defect: true))
  }

  (tiling, steps, figure, sheet, count, heat-map)
}
