// The sample figures as an article. After `bindings/wasm/build`, in the project's folder:
//
//     typst compile --root . samples/article.typ article.pdf

#import "../target/typst/lib.typ" as triomino

#set document(title: [Tiling with L-triominoes])
#set page(paper: "a4", margin: (x: 24mm, y: 22mm), numbering: "1")
#set text(font: "New Computer Modern", size: 10pt)
#set par(justify: true)
#set heading(numbering: "1")
#show figure: set block(above: 1.6em, below: 1.6em)
#show figure.caption: set text(size: 9pt)

/// A figure file, which the command draws too.
#let sample(name, ..options) = triomino.figure(toml("figures/" + name + ".toml"), ..options)
/// A formula with its alt text, which an accessible PDF needs.
#let formula(alt, body) = math.equation(body.body, alt: alt)
#let side = formula("2 to the k", $2^k$)

#align(center, title())

= The theorem

An L-triomino covers three cells of a square of four, and so has four orientations
(@orientations). Golomb showed in 1954 that such pieces cover any board of #side cells a side from
which one cell has been taken.

#figure(sample("orientations", width: 70%), caption: [The piece, named by the cell that it leaves out.]) <orientations>

The proof is by induction. Split the board into four quadrants, one of which has the defect. One
piece at the center then takes a cell from each of the other three (@induction).

#figure(
  triomino.figure(
    k: 3,
    defect: (1, 6),
    cell: 6mm,
    style: "line",
    level: 1,
    highlight: 1,
    outlines: 1,
    outline-width: 0.8pt,
    border: 0.8pt,
    annotations: (
      (text: formula("A", $A$), at: "quadrant top-left"),
      (text: formula("B", $B$), at: "corner 2,5"),
      (text: formula("C", $C$), at: "quadrant bottom-left"),
      (text: formula("D", $D$), at: "quadrant bottom-right"),
      (text: formula("2 to the k minus 1", $2^(k - 1)$), dimension: "quadrant top-left"),
      (text: side, dimension: "board", side: right),
    ),
  ),
  caption: [The induction step.],
) <induction>

Each quadrant is now a smaller board with one cell taken. @steps follows the proof to its end.

#figure(triomino.steps(k: 3, defect: (1, 6)), caption: [The recursion, level by level.]) <steps>

= The recursion

Each call places one piece and makes four more calls (@tree), which numbers the pieces (@chessboard).

#figure(sample("tree", width: 100%), caption: [The calls of the recursion.]) <tree>

#figure(
  triomino.tiling(k: 3, defect: "f6", coordinates: "chess", axes: true, labels: "number", cell: 7mm),
  caption: [The order of the pieces on a chessboard without f6.],
) <chessboard>

Four pieces make a larger L (@rep-tile), so a large board looks alike at every scale (@zoom).

#figure(sample("rep-tile"), caption: [The L is a rep-tile.]) <rep-tile>

#figure(
  triomino.figure(
    k: 6,
    defect: (22, 42),
    scheme: "nested",
    common: "height",
    width: 70%,
    panel: (
      (border: none, caption: [#formula("64 by 64", $2^6 times 2^6$) cells], annotations: ((zoom: "window", panel: 2),)),
      (crop: (17, 37, 12, 12), scale: 80%, caption: [Around the _defect_]),
    ),
  ),
  caption: [A window on a board of 4,096 cells.],
) <zoom>

= Colors

Three colors tell all neighbors apart (@graph). More can show how the tiling was made (@schemes).

#figure(sample("graph", width: 70%), caption: [No edge joins two pieces of one color.]) <graph>

#figure(sample("schemes", width: 100%), caption: [One tiling, colored in four ways.]) <schemes>

= Other boards

Two pieces make a brick, and bricks fill any strip that is six cells wide (@bricks). The smallest
rectangle with two odd sides that has a tiling is in @five-by-nine.

#let bricks = toml("figures/bricks.toml")
#(bricks.panel.at(1).caption = [#formula("n", $n$) even])
#(bricks.panel.at(2).caption = [#formula("n", $n$) odd])
#figure(triomino.figure(bricks, math: false, width: 70%), caption: [Bricks and strips.]) <bricks>

#figure(sample("five-by-nine"), caption: [Five rows and nine columns.]) <five-by-nine>

On a board of five cells a side, only nine defects leave a tiling (@five-by-five). On one of seven,
all do (@seven-by-seven).

#let five = toml("figures/five-by-five.toml")
#(five.panel.at(1).text = [
  No piece covers two of the nine marked cells. The board has room for
  #formula("25 minus 1, over 3, or 8", $(25 - 1) / 3 = 8$) pieces, so one marked cell stays uncovered:
  it _must be the defect._ Each of the nine will do.
])
#figure(triomino.figure(five, math: false, width: 100%), caption: [The nine defects.]) <five-by-five>

#figure(sample("seven-by-seven", width: 75%), caption: [Up to symmetry, any defect lies in one of these squares.]) <seven-by-seven>

= Counting

The proof gives one tiling for each defect (@defective-boards), but most boards have many. That of three
rows and six columns has #triomino.count(board: (3, 6)) (@three-by-six). Of the
#triomino.count(board: (6, 6)) tilings of a square of six, all but
#triomino.count(board: (6, 6), fault-free: true) have a fault line (@fault-free). On a chessboard, the
number depends on the defect (@heat-map).

#figure(sample("defective-boards", width: 100%), caption: [The smallest defective boards.]) <defective-boards>

#figure(sample("three-by-six"), caption: [All tilings of a strip.]) <three-by-six>

#figure(sample("fault-free", width: 80%), caption: [With a fault line, and without.]) <fault-free>

#figure(triomino.heat-map(k: 3), caption: [The tilings for each defect.]) <heat-map>

= Other tiles and shapes

Straight triominoes leave the defect no choice, up to symmetry (@straight). An L of Ls is a chair (@chair), and
an Aztec diamond has room for dominoes too (@aztec).

#figure(sample("straight", width: 80%), caption: [The three-coloring.]) <straight>

#figure(sample("chair", width: 100%), caption: [The chair substitution.]) <chair>

#figure(sample("aztec", width: 100%), caption: [Aztec diamonds.]) <aztec>
