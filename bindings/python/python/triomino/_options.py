"""The types of the drawing options. `tests/test_table.py` writes them from the core's table."""

from collections.abc import Iterable
from typing import Literal, TypedDict

from ._types import Array, Color, File, Length, Paper


class Options(TypedDict, total=False):
    """How a picture is drawn. An option that is `None` is left out."""

    template: File | None
    """Saved options: a name such as `paper`, or a file."""
    cell: Length | None
    """The side of one cell: pixels, or with a unit (px, pt, mm, cm, in)."""
    width: Length | None
    """The width of the whole picture."""
    max_height: Length | None
    """Shrinks the boards so that the picture is no higher than this, unless `cell` or `paper` is
    given."""
    paper: Paper | None
    """The page: a0-a6, b0-b2, letter, legal, tabloid, slide, square, story, banner, or a size such
    as 24x36in."""
    landscape: bool | None
    """Turns the paper on its side."""
    dpi: int | None
    """Pixels per inch; by default 300 for print sizes and 96 for pixel sizes."""
    margin: Length | None
    """The space around the board and the text; by default about 2%, and more on paper."""
    bleed: Length | None
    """How far the background runs past the trimmed page."""
    crop_marks: bool | None
    """Adds marks for trimming outside the bleed."""
    layout: Literal["figure", "poster", "centered", "full", "exhibit", "open"] | None
    """How the board and the text are arranged; by default `figure`."""
    text_at: (
        Literal[
            "top-left", "top", "top-right", "left", "right", "bottom-left", "bottom", "bottom-right"
        ]
        | None
    )
    """The corner or side where the text stands, in the layouts `open` and `full`."""
    crop: Iterable[int] | int | str | None
    """Shows only this window on the board."""
    level: int | None
    """Shows only the pieces down to this level; 0 is the bare board."""
    highlight: Iterable[int] | int | str | None
    """Picks out pieces and fades the rest: `1,5-9`, `level:2-3` or `none`."""
    locate: bool | None
    """Draws a ring around the defect; from 128 cells across, a small one is there by default."""
    inset: bool | None
    """Adds an enlargement of the defect's surroundings."""
    one_based: bool | None
    """Counts rows and columns from 1, in what is typed and what is shown."""
    coordinates: Literal["numbers", "chess"] | None
    """How cells are named: by `numbers`, or as in `chess`, from a1 at the bottom left."""
    style: Literal["solid", "rounded", "relief", "stripes", "line", "hatch", "halftone"] | None
    """How a piece is drawn."""
    spacing: Length | None
    """The space between pieces: a length, or up to 60% of a piece's arm."""
    radius: Length | None
    """The radius of the pieces' corners: a length, or up to 50% of a piece's arm."""
    graded: bool | float | str | None
    """Big Ls that split only within T arms of the defect: from 1 to 32, or `none`. Without a value,
    T is 3."""
    max_arm: int | None
    """Big Ls whose arms are at most this many cells wide."""
    image: File | None
    """A photograph or a logo for the pieces to show: a PNG, JPEG, WebP or SVG file."""
    lettering: str | None
    """A word or a year for the pieces to show, in the title's font."""
    max_pieces: int | None
    """The most pieces that an image or lettering has; more show finer detail."""
    border: Length | None
    """The width of the line between pieces; 0 for none."""
    grid: bool | None
    """Draws hairlines between the cells, which filled pieces cover."""
    outlines: bool | float | str | None
    """Outlines the recursion down to a level, or `none`. `auto`, or no value, gives up to five
    legible levels."""
    outline_shape: Literal["square", "supertile"] | None
    """What the outlines go around; by default `square`."""
    outline_width: Length | None
    """The width of the heaviest outline; by default about 1% of the board."""
    scheme: (
        Literal["plain", "level", "orientation", "supertile", "distance", "nested", "shuffle"]
        | None
    )
    """What the colors show."""
    palette: Iterable[Color] | Array | File | None
    """A name from `triomino palettes`, colors with commas or hyphens between them, or a file of
    colors."""
    exact_colors: bool | None
    """Colors the pieces with the palette's own colors alone; lines part neighbors that share
    one."""
    touch: Literal["edge", "corner"] | None
    """Which pieces must differ in color; by default those that share an edge."""
    supertile_level: int | None
    """The level whose big Ls the `supertile` scheme shows."""
    seed: int | None
    """The seed of all that is random; by default 0."""
    background: Color | None
    """The page's color, or `transparent`."""
    border_color: Color | None
    """The color of the lines between pieces."""
    outline_color: Color | None
    """The color of the outlines."""
    defect_color: Color | None
    """The color of the defect, or of its mark."""
    defect_mark: Literal["solid", "cross", "hatched", "empty"] | None
    """How the defect is drawn; by default `solid`."""
    bare: Literal["checkered", "plain", "diagonals"] | None
    """The look of the cells that no piece covers; by default `checkered`, or in line art
    `plain`."""
    simulate: Literal["normal", "protan", "deutan", "tritan", "gray"] | None
    """Previews the picture as color-blind viewers see it, or in gray."""
    title: str | None
    """The title; long ones are wrapped."""
    subtitle: str | None
    """A line below the title."""
    date: str | None
    """When an event takes place."""
    place: str | None
    """Where it takes place."""
    section: str | Iterable[Iterable[str]] | None
    """A heading, and on further lines what stands under it. Several flow into columns."""
    link: str | None
    """A web address. It is a live link in SVG and PDF."""
    qr: bool | None
    """Adds the link's QR code."""
    caption: str | None
    """The caption."""
    credit: str | None
    """Small print at the foot of the page, such as who made the picture."""
    logo: File | Iterable[File] | None
    """A logo for the foot of the page: an SVG, PNG, JPEG or WebP file. Up to seven more form a row
    of partners."""
    logo_size: Length | None
    """The height of the first logo, which the others follow."""
    facts: bool | None
    """States k, the defect and the number of pieces."""
    labels: Literal["none", "number", "level"] | None
    """What is written on each piece."""
    axes: bool | None
    """Numbers the rows and columns."""
    legend: bool | None
    """Explains the colors of the schemes level, orientation and distance."""
    font: File | None
    """A font file, or the name of an installed family, to use in place of Noto Sans."""
    font_size: Length | None
    """The size of captions, and the largest size of labels."""
    title_font: File | None
    """The font of the title alone: a file, or the name of an installed family."""
    title_size: Length | None
    """The size of the title."""
    text_color: Color | None
    """The color of all text but labels."""
    math: bool | None
    """Typesets `$...$` in any text as TeX math."""
    text_as_paths: bool | None
    """Turns text into outlines in the vector formats."""
    alt: str | None
    """Alt text, in place of the description that is made for each picture."""
    cmyk: File | None
    """Converts to the inks of a press, whose ICC profile this is. A PDF is then PDF/X-4."""
    gray: bool | None
    """Writes true gray, which prints with black ink alone."""
    split_onto: Paper | None
    """Splits the page onto sheets of this paper, at true size, in one PDF."""
    overlap: Length | None
    """How far those sheets overlap; by default 10mm."""
    rgb: bool | None
    """Writes a true-color PNG in place of an indexed one."""
    flat: bool | None
    """Writes an SVG with one shape a piece, in named groups, for vector editors."""
    standalone: bool | None
    """Writes TikZ as a whole LaTeX document."""
