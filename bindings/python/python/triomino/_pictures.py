"""Pictures and animations."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, TypeVar

from . import _native
from ._errors import OptionError, warn
from ._types import Path

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray

# The longer side of a picture in a notebook, in a browser's pixels.
NOTEBOOK_SIDE: int = 640

Native = TypeVar("Native", _native.Picture, _native.Animation)
Display = tuple[bytes, dict[str, object]]


def display(native: _native.Picture | _native.Animation) -> Display | None:
    """What Jupyter shows of a picture."""
    try:
        png, width, height = native.preview(NOTEBOOK_SIDE)
    except OptionError as error:
        warn(f"the picture can be saved, but not shown here: {error}")
        return None
    return png, {"width": width, "height": height, "alt": native.description}


class _Drawing(Generic[Native]):
    def __init__(self, native: Native) -> None:
        self._native: Native = native
        self._warned: set[str] = set()

    @property
    def description(self) -> str:
        """The picture in words, as its alt text has it."""
        return self._native.description

    @property
    def notes(self) -> list[str]:
        """What is worth knowing though nothing is amiss."""
        return self._native.notes

    def save(self, path: Path, format: str | None = None) -> None:
        """Writes a file, whole or not at all, and never over one that the picture was made from.

        Args:
            path: Its extension picks the format: .png, .svg, .pdf, .eps, .tex, .tif, .gif or .apng.
                An animation takes the last two, or a folder for numbered frames.
            format: The format, whatever the extension; or that of the frames.
        """
        self._warn(self._native.save(path, format))

    def to_bytes(self, format: str) -> bytes:
        """The file that `save` would write in `format`, such as "svg"."""
        file, warnings = self._native.to_bytes(format)
        self._warn(warnings)
        return file

    def _warn(self, messages: list[str]) -> None:
        for message in messages:
            if message not in self._warned:
                self._warned.add(message)
                warn(message)

    def _repr_png_(self) -> Display | None:
        return display(self._native)

    def __repr__(self) -> str:
        return f"<triomino.{type(self).__name__}: {self.description}>"


class Picture(_Drawing[_native.Picture]):
    """A picture that is laid out, and can be written in any format. It shows by itself in Jupyter.

    `numpy.asarray(picture)` gives the pixels of its last page, as RGBA.
    """

    def __init__(self, native: _native.Picture) -> None:
        super().__init__(native)
        self._warn(native.common_warnings)

    @property
    def pixel_size(self) -> tuple[int, int]:
        """The width and the height as a raster."""
        return self._native.pixel_size

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        import numpy

        width, height = self.pixel_size
        pixels = numpy.frombuffer(self._native.pixels(), numpy.uint8)
        return numpy.array(pixels.reshape(height, width, 4), dtype)


class Animation(_Drawing[_native.Animation]):
    """A loop, whose frames are made as they are written. It plays by itself in Jupyter."""

    @property
    def frame_count(self) -> int:
        """The number of frames in the loop."""
        return self._native.frame_count
