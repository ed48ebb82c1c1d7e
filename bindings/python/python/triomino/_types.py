"""What the arguments take."""

from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any, Protocol, TypeAlias


class Array(Protocol):
    """Anything that `numpy.asarray` takes by itself, such as an array or a data frame."""

    def __array__(self) -> Any: ...


Path: TypeAlias = str | PathLike[str]
File: TypeAlias = Path | bytes
"""A path, or the file's content."""
Length: TypeAlias = float | str
"""Pixels, or text with a unit: "89mm", "9pt"."""
Paper: TypeAlias = str | tuple[str, str]
"""A name such as "a4", or a width and a height with their units."""
Color: TypeAlias = str | Sequence[float]
"""Any CSS color; or red, green and blue, each up to 1 or else up to 255."""
Cell: TypeAlias = tuple[int, int] | str
"""A row and a column, or a name as in chess."""
Rectangle: TypeAlias = tuple[int, int] | str
"""The rows and the columns, or a name such as "aztec:5"."""
Tiles: TypeAlias = str | Iterable[str]
"""Any of "l", "i", "domino" and "monomino"."""
Holes: TypeAlias = Iterable[Cell] | Array | str
Grid: TypeAlias = Array | Sequence[Sequence[object]] | File
"""An array, a list of rows, text of several lines, or a file."""
Label: TypeAlias = int | str
