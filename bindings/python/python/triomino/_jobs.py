"""The functions of the package. Each names a job, and leaves all else to the core."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict, overload

from ._errors import OptionError, warn
from ._options import Options
from ._pictures import Animation, Picture
from ._request import request
from ._table import with_drawing_options
from ._tilings import Tiling, Verdict
from ._types import Cell, File, Grid, Holes, Label, Path, Rectangle, Tiles

if TYPE_CHECKING:
    from typing_extensions import Unpack


def _given(arguments: dict[str, Any], *others: str) -> dict[str, object]:
    """The `locals()` of a function as one dictionary of options, without the `others`."""
    own = {name: value for name, value in arguments.items() if name not in ("options", *others)}
    return {**own, **arguments.get("options", {})}


def tile(
    tiling: Grid | int | None = None,
    *,
    k: int | None = None,
    board: Rectangle | None = None,
    region: Grid | None = None,
    defect: Cell | None = None,
    holes: Holes | None = None,
    tiles: Tiles | None = None,
    seed: int | None = None,
    which: int | Literal["last"] | None = None,
    hole_label: Label | None = None,
    outside_label: Label | None = None,
    bare_label: Label | None = None,
) -> Tiling:
    """Tiles a board, or reads a tiling. Give one of `tiling`, `k`, `board` and `region`.

    Args:
        tiling: A matrix with one label a piece: an array, a list of rows, text or a file.
            Beside a board, it is the number of one among its tilings, from 1, or "random".
        k: The board has 2**k cells a side, for k from 0 to 31.
        board: A rectangle, as (rows, columns); or "aztec:5", "stairs:9", "disk:40" or "chair:3".
        region: A board of any shape: a mask that is true on its cells, text of `#`, `X` and `.`,
            or a file of such text or a PNG.
        defect: The cell that stays uncovered, as (row, column) or "c3"; or "random" or "none".
        holes: Further cells that stay uncovered, or "auto" for the few that keep the board from
            being tiled.
        tiles: Any of "l", "i", "domino" and "monomino"; by default "l".
        seed: The seed of a random defect, and of the tiling of a board that has many.
        which: One of several matrices in a file, from 1; by default the last.
        hole_label: The label of the matrix's holes, of which there may be any number.
        outside_label: The label of the cells that lie outside the board.
        bare_label: The label of the cells that a partial tiling has not covered.

    Raises:
        NoTilingError: The board has no tiling.
        FaultyTilingError: The matrix is no tiling.
    """
    return Tiling(request("render", tiling, _given(locals(), "tiling")).tile())


def check(
    matrix: Grid,
    *,
    defect: Cell | None = None,
    tiles: Tiles | None = None,
    which: int | Literal["last"] | None = None,
    hole_label: Label | None = None,
    outside_label: Label | None = None,
    bare_label: Label | None = None,
) -> Verdict:
    """Checks whether a matrix is a tiling.

    Args:
        matrix: One label a piece: an array, a list of rows, text of several lines or a file.
        defect: The defect, where the labels leave it open.
        tiles: Those that count as pieces: any of "l", "i", "domino" and "monomino"; by default "l".
        which: One of several matrices, from 1; by default the first with faults, or else the last.
        hole_label: The label of the matrix's holes, of which there may be any number.
        outside_label: The label of the cells that lie outside the board.
        bare_label: The label of the cells that a partial tiling has not covered.
    """
    if isinstance(matrix, Tiling):
        raise OptionError("`matrix` is a Tiling, which is always valid; give a matrix", ["matrix"])
    return Verdict(request("render", matrix, _given(locals(), "matrix")).check())


@with_drawing_options
def render(
    tiling: Tiling | Verdict | Grid | int | None = None,
    *,
    k: int | None = None,
    board: Rectangle | None = None,
    region: Grid | None = None,
    defect: Cell | None = None,
    holes: Holes | None = None,
    tiles: Tiles | None = None,
    vary: Mapping[str, Iterable[object] | str] | None = None,
    **options: Unpack[Options],
) -> Picture:
    """Draws a tiling, or a board that it tiles first.

    Args:
        tiling: What `tile` or `check` gave, or a matrix or a number as `tile` takes it.
        k, board, region, defect, holes, tiles: The board, as `tile` takes it. An `image` or `lettering`
            needs none.
        vary: Compares values side by side, as in {"style": "all", "k": [2, 3]}.
    """
    arguments = _given(locals(), "tiling")
    if isinstance(vary, Mapping):
        # A list keeps their order, which is that of the rows and the columns.
        arguments["vary"] = [{name: values} for name, values in vary.items()]
    return Picture(request("render", tiling, arguments).picture())


@with_drawing_options
def steps(
    tiling: Tiling | Grid | int | None = None,
    *,
    k: int | None = None,
    board: Rectangle | None = None,
    region: Grid | None = None,
    defect: Cell | None = None,
    holes: Holes | None = None,
    tiles: Tiles | None = None,
    by: Literal["level", "piece"] | None = None,
    per_row: int | None = None,
    pages: bool | None = None,
    delay: int | None = None,
    **options: Unpack[Options],
) -> Picture:
    """Draws the proof step by step: as panels, or in a .gif or an .apng as frames.

    Args:
        tiling: The divide-and-conquer tiling, from `tile` or as a matrix.
        k, board, region, defect, holes, tiles: The board, as `tile` takes it.
        by: What one step adds: a level, which is the default, or a piece.
        per_row: The number of panels in a row.
        pages: Gives each step a page of a PDF, in place of a panel.
        delay: How long an animation shows each step, in milliseconds; by default 1000.
    """
    return Picture(request("steps", tiling, _given(locals(), "tiling")).picture())


@with_drawing_options
def figure(
    source: Mapping[str, object] | File, *, pages: bool | None = None, **options: Unpack[Options]
) -> Picture:
    """Draws panels with annotations. Options override those at the top of the figure.

    Args:
        source: A dictionary with the keys of a figure file, such as
            {"k": 2, "panel": [{"level": n} for n in range(3)]}; or such a file, or its text.
            A panel's `matrix` may be a `Tiling` or an array, and its `region` a mask.
        pages: Builds the figure up step by step, with a PDF page or a frame for each.
    """
    is_text = isinstance(source, str) and "=" in source and not source.lower().endswith(".toml")
    key = "figure" if is_text or isinstance(source, Mapping) else "file"
    return Picture(request("figure", None, {**options, key: source, "pages": pages}).picture())


@with_drawing_options
def animate(
    tiling: Tiling | Grid | int | None = None,
    *,
    k: int | None = None,
    board: Rectangle | None = None,
    region: Grid | None = None,
    defect: Cell | None = None,
    holes: Holes | None = None,
    tiles: Tiles | None = None,
    path: Literal["wander", "zoom", "refine"] | None = None,
    frames: int | None = None,
    delay: int | None = None,
    **options: Unpack[Options],
) -> Animation:
    """Makes a loop in which the defect walks, the view zooms, or an image emerges.

    Args:
        tiling: What `tile` gave, or a matrix. A graded zoom without any board is endless.
        k, board, region, defect, holes, tiles: The board, as `tile` takes it.
        path: What moves: the defect in "wander", which is the default, the view in "zoom", or
            the Ls in "refine", which is the default with an `image` or `lettering`.
        frames: The number of frames; by default 64 steps, 30 for each doubling of the zoom, or 48
            to refine.
        delay: How long each shows, in milliseconds; by default 200 for a step, 40 in a zoom, and
            120 to refine.
    """
    return Animation(request("animate", tiling, _given(locals(), "tiling")).animation())


@with_drawing_options
def sheet(
    *,
    k: int | None = None,
    board: Rectangle | None = None,
    region: Grid | None = None,
    defect: Cell | None = None,
    holes: Holes | None = None,
    tiles: Tiles | None = None,
    tilings: bool | None = None,
    unique: bool | None = None,
    fault_free: bool | None = None,
    rows: range | str | None = None,
    cols: range | str | None = None,
    sample: int | None = None,
    per_page: int | None = None,
    board_captions: bool | None = None,
    **options: Unpack[Options],
) -> Picture:
    """Draws the boards of a gallery on one page, each at its defect's position.

    Args:
        k, board, region, defect, holes, tiles, tilings: The boards, as `gallery` takes them.
        unique, fault_free, rows, cols, sample: Which of those, as in `gallery`.
        per_page: Spreads the boards over numbered pages of a PDF, with this many on each.
        board_captions: Names each board's defect or number under it.
    """
    return Picture(request("sheet", None, _given(locals())).picture())


class _Board(TypedDict, total=False):
    k: int | None
    board: Rectangle | None
    region: Grid | None
    defect: Cell | None
    holes: Holes | None
    tiles: Tiles | None
    seed: int | None
    unique: bool | None
    fault_free: bool | None


@overload
def count(*, each_defect: Literal[False] = False, **board: Unpack[_Board]) -> int: ...
@overload
def count(*, each_defect: Literal[True], **board: Unpack[_Board]) -> list[list[int | None]]: ...
def count(
    *,
    k: int | None = None,
    board: Rectangle | None = None,
    region: Grid | None = None,
    defect: Cell | None = None,
    holes: Holes | None = None,
    tiles: Tiles | None = None,
    seed: int | None = None,
    each_defect: bool = False,
    unique: bool | None = None,
    fault_free: bool | None = None,
) -> int | list[list[int | None]]:
    """The exact number of a board's tilings.

    Args:
        k, board, region, defect, holes, tiles, seed: The board, as `tile` takes it.
        each_defect: Gives a list of rows, with the count for a defect in each cell, and `None`
            outside the board.
        unique: Counts tilings as one if a rotation or a mirroring turns one into the other.
        fault_free: Counts only the tilings that no straight line runs through.
    """
    total, by_defect = request("count", None, _given(locals())).count()
    if by_defect is None:
        return int.from_bytes(total, "little")
    return [
        [None if cell is None else int.from_bytes(cell, "little") for cell in row]
        for row in by_defect
    ]


@with_drawing_options
def heat_map(
    *,
    k: int | None = None,
    board: Rectangle | None = None,
    region: Grid | None = None,
    holes: Holes | None = None,
    tiles: Tiles | None = None,
    unique: bool | None = None,
    fault_free: bool | None = None,
    **options: Unpack[Options],
) -> Picture:
    """Draws the number of tilings for each position of the defect.

    Args:
        k, board, region, holes, tiles, unique, fault_free: What to count, as in `count`.
    """
    return Picture(request("count", None, {**_given(locals()), "each_defect": True}).picture())


class GallerySummary(NamedTuple):
    """The files that `gallery` has `written`, with their `bytes`, and those that it has `kept`."""

    written: int
    kept: int
    bytes: int
    notes: list[str]


_NOT_FOR_GALLERY: dict[str, str] = {
    "archive": "give it an `output` that ends in .zip",
    "sheet": "`triomino.sheet` puts all boards on one page",
    "per_page": "that is for `triomino.sheet`",
    "board_captions": "that is for `triomino.sheet`",
}


@with_drawing_options
def gallery(
    output: Path,
    *,
    k: int | None = None,
    board: Rectangle | None = None,
    region: Grid | None = None,
    defect: Cell | None = None,
    holes: Holes | None = None,
    tiles: Tiles | None = None,
    tilings: bool | None = None,
    unique: bool | None = None,
    fault_free: bool | None = None,
    rows: range | str | None = None,
    cols: range | str | None = None,
    sample: int | None = None,
    format: Literal["png", "svg", "pdf", "text", "csv", "json"] = "png",
    shard: str | None = None,
    overwrite: bool = False,
    threads: int = 0,
    **options: Unpack[Options],
) -> GallerySummary:
    """Draws one board for each position of the defect, or each tiling, with a page to browse them.

    The same call again finishes a gallery that was interrupted.

    Args:
        output: The folder to write, or an archive whose name ends in .zip.
        k: The boards have 2**k cells a side.
        board: Rectangles of (rows, columns), for each defect that leaves one that can be tiled.
        tilings: Draws all tilings of one board, in place of all defects.
        region, defect, holes, tiles: That board, as `tile` takes it.
        fault_free: Keeps the tilings that no straight line runs through.
        unique: Keeps one board of each class under rotation and mirroring.
        rows, cols: Only defects in these, such as range(4).
        sample: Only this many boards, spread at random by `seed`.
        format: That of the pictures; or "text", "csv" or "json" for matrices.
        shard: Only one share of the work, such as "3/16".
        overwrite: Replaces a gallery that was made with other settings or by another release.
        threads: How many to use; 0 means one a core.
    """
    boards = _given(locals(), "output", "format", "shard", "overwrite", "threads")
    for key, remedy in _NOT_FOR_GALLERY.items():
        if key in options:
            raise OptionError(f"`gallery` takes no `{key}`; {remedy}", [key])
    job = request("sheet", None, boards)
    written, kept, size, warnings, notes = job.gallery(output, format, shard, overwrite, threads)
    for message in warnings:
        warn(message)
    return GallerySummary(written, kept, size, notes)
