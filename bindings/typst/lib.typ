// Tilings by L-triominoes, with their text set by Typst. Arguments have the names of the
// `triomino` command's options.

#let (tiling, steps, figure) = {
  import "picture.typ": picture
  import "module.typ": option-kinds

  let refuse-positional(name, args, most) = assert(
    args.pos().len() <= most,
    message: "triomino." + name + " takes its options by name, as in `k: 3`",
  )

  /// One board, or with `vary` a comparison.
  ///
  /// ```typ
  /// #triomino.tiling(k: 3, defect: (1, 6), labels: "number", width: 6cm)
  /// ```
  let tiling(..args) = {
    refuse-positional("tiling", args, 0)
    picture("tiling", args, args.named() + (job: "render"))
  }

  /// The proof, one panel for each step.
  ///
  /// ```typ
  /// #triomino.steps(k: 3, defect: (1, 6))
  /// ```
  let steps(..args) = {
    refuse-positional("steps", args, 0)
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
    refuse-positional("figure", args, 1)
    let file = args.pos().at(0, default: (:))
    if type(file) == str {
      assert("=" in file, message: "triomino.figure: for a file, give `path(" + repr(file) + ")`")
      file = bytes(file)
    }
    if type(file) != dictionary { file = toml(file) }
    // Drawing options override the file's as on the command line, where one size replaces another.
    let request = (job: "figure")
    for (key, value) in args.named() {
      if key in option-kinds { request.insert(key, value) } else { file.insert(key, value) }
    }
    picture("figure", args, request + (figure: file))
  }

  (tiling, steps, figure)
}
