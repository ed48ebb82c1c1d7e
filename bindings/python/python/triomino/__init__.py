"""Tiles a chessboard that has one defective cell with L-triominoes, and draws it.

>>> import triomino
>>> tiling = triomino.tile(k=3, defect=(1, 6))
>>> triomino.render(tiling, template="paper", labels="number").save("board.pdf")

Options are those of the `triomino` command, with `_` for `-`. `help(triomino.render)` lists them.
"""

from ._errors import FaultyTilingError, NoTilingError, OptionError, PictureWarning
from ._jobs import (
    GallerySummary,
    animate,
    check,
    count,
    figure,
    gallery,
    heat_map,
    render,
    sheet,
    steps,
    tile,
)
from ._native import BARE, OUTSIDE, VERSION
from ._options import Options
from ._pictures import Animation, Picture
from ._tilings import Fault, Tiling, Verdict

__version__: str = VERSION

__all__ = [
    "BARE",
    "OUTSIDE",
    "Animation",
    "Fault",
    "FaultyTilingError",
    "GallerySummary",
    "NoTilingError",
    "OptionError",
    "Options",
    "Picture",
    "PictureWarning",
    "Tiling",
    "Verdict",
    "animate",
    "check",
    "count",
    "figure",
    "gallery",
    "heat_map",
    "render",
    "sheet",
    "steps",
    "tile",
]
