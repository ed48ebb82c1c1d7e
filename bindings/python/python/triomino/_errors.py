"""Exceptions and warnings."""

import sys
import warnings
from collections.abc import Iterable


class OptionError(ValueError):
    """An argument cannot be used as it was given. `options` names those at fault, if it can."""

    __module__ = "triomino"

    def __init__(self, message: str, options: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.options: list[str] = list(options)


class NoTilingError(OptionError):
    """The board has no tiling. The message says why."""

    __module__ = "triomino"


class FaultyTilingError(OptionError):
    """A matrix is no tiling by L-triominoes. `check` gives all its faults."""

    __module__ = "triomino"


class PictureWarning(UserWarning):
    """The picture was made, and something is amiss with it."""

    __module__ = "triomino"


def warn(message: str) -> None:
    """Warns at the line that called into this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, PictureWarning, stacklevel=level)
