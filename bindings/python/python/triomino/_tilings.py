"""Tilings, and verdicts on matrices."""

from __future__ import annotations

import json
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._errors import OptionError
from ._pictures import Display, display

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

# Beyond this k, a notebook has no pixel for each cell, and shows the graded tiling.
_LARGEST_SHOWN_K: int = 9

Window = tuple[int, int, int, int]


def _display(board: _native.Tiling | _native.Verdict, k: int | None) -> Display | None:
    options = {"graded": True} if k is not None and k > _LARGEST_SHOWN_K else {}
    return display(_native.Request(json.dumps(options), {}, board).picture())


class Tiling:
    """A board with its pieces. It shows by itself in Jupyter.

    `numpy.asarray(tiling)` gives the numbered matrix. Pieces count from 1, a hole is 0, a cell
    outside the board is `OUTSIDE` (-1), and one that is not covered yet is `BARE` (-2). Rows and
    columns count from 0.
    """

    def __init__(self, native: _native.Tiling) -> None:
        self._native: _native.Tiling = native

    @property
    def shape(self) -> tuple[int, int]:
        """The numbers of rows and of columns."""
        return self._native.shape

    @property
    def k(self) -> int | None:
        """The k of the divide-and-conquer tiling; `None` for any other."""
        return self._native.k

    @property
    def defect(self) -> tuple[int, int] | None:
        """The one cell that no piece covers, or among several holes the one that was named so."""
        return self._native.defect

    @property
    def holes(self) -> list[tuple[int, int]]:
        """All cells that are meant to stay uncovered, the defect first."""
        return self._native.holes

    @property
    def piece_count(self) -> int:
        """The number of pieces."""
        return self._native.piece_count

    @property
    def notes(self) -> list[str]:
        """What was skipped, inferred or chosen in making it."""
        return self._native.notes

    def to_list(self, crop: Window | None = None) -> list[list[int]]:
        """The numbered matrix as a list of rows. `crop` is a window: (row, col, rows, cols)."""
        numbers, (_, cols) = self._numbers(crop)
        cells = memoryview(numbers).cast("q").tolist()
        return [cells[start : start + cols] for start in range(0, len(cells), cols)]

    def to_numpy(self, crop: Window | None = None) -> NDArray[Any]:
        """The numbered matrix as an array. `crop` is a window: (row, col, rows, cols)."""
        import numpy

        numbers, shape = self._numbers(crop)
        return numpy.frombuffer(numbers, numpy.int64).reshape(shape).copy()

    def _numbers(self, crop: Window | None) -> tuple[bytes, tuple[int, int]]:
        if crop is not None and (len(crop) != 4 or not 0 <= min(crop) <= max(crop) < 2**32):
            message = f"`crop` is {crop!r}; give (row, col, rows, cols), each from 0 to 2**31"
            raise OptionError(message, ["crop"])
        return self._native.numbers(crop), self.shape if crop is None else (crop[2], crop[3])

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.to_numpy() if dtype is None else self.to_numpy().astype(dtype, copy=False)

    def _identity(self) -> tuple[object, ...]:
        """What `_rebuilt` takes. The divide-and-conquer tiling may be too large to list."""
        return self.k, self.defect, self.to_list() if self.k is None else None

    def __eq__(self, other: object) -> bool:
        """Whether both have the same pieces and the same defect, under whatever labels."""
        return (
            self._identity() == other._identity() if isinstance(other, Tiling) else NotImplemented
        )

    def __hash__(self) -> int:
        return hash((self.shape, self.defect, self.piece_count))

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuilt, self._identity()

    def _repr_png_(self) -> Display | None:
        return _display(self._native, self.k)

    def __repr__(self) -> str:
        rows, cols = self.shape
        return (
            f"<triomino.Tiling: {rows} x {cols}, {self.piece_count} pieces, defect {self.defect}>"
        )


def _rebuilt(k: int | None, defect: tuple[int, int] | None, rows: list[list[int]] | None) -> Tiling:
    labels = {"hole-label": 0, "outside-label": _native.OUTSIDE, "bare-label": _native.BARE}
    board = {"k": k} if rows is None else {"matrix": rows, **labels}
    return Tiling(_native.Request(json.dumps({**board, "defect": defect}), {}, None).tile())


class Fault(NamedTuple):
    """One reason why a matrix is no tiling. Its cell counts from 0."""

    kind: str
    cell: tuple[int, int]
    message: str


class Verdict:
    """Whether a matrix is a tiling, and if not, why not. It is true if it is `valid`.

    In Jupyter and in `render`, it is the board with its faults marked.
    """

    def __init__(self, native: _native.Verdict) -> None:
        self._native: _native.Verdict = native

    @property
    def valid(self) -> bool:
        """Whether the matrix is a tiling."""
        return self._native.fault_count == 0

    @property
    def tiling(self) -> Tiling | None:
        """The tiling, if the matrix is one."""
        native = self._native.tiling
        return None if native is None else Tiling(native)

    @cached_property
    def faults(self) -> list[Fault]:
        """Ragged rows first, since they cause other faults, and then the rest in reading order."""
        return [Fault(*parts) for parts in self._native.faults(self._native.fault_count)]

    @property
    def notes(self) -> list[str]:
        """What the reader skipped or inferred, such as a title above the matrix."""
        return self._native.notes

    def __bool__(self) -> bool:
        return self.valid

    def _repr_png_(self) -> Display | None:
        return _display(self._native, None)

    def __repr__(self) -> str:
        if self.valid:
            return "<triomino.Verdict: valid>"
        [(_, cell, message)] = self._native.faults(1)
        return f"<triomino.Verdict: {self._native.fault_count} faults; at {cell}, {message}>"
