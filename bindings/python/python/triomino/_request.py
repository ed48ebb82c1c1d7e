"""Turns Python's values into a request: JSON, and the files that were given as bytes."""

import datetime
import io
import json
import math
import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._errors import OptionError
from ._table import OPTIONS
from ._tilings import Tiling, Verdict

# `color` is an annotation's.
_COLOR_KEYS: set[str] = {option.name for option in OPTIONS if option.kind == "color"} | {"color"}
_RANGE_KEYS: set[str] = {"rows", "cols", "highlight"}
# How a figure's `matrix` has the cells that no piece covers.
_MATRIX_LABELS: dict[int, str] = {_native.OUTSIDE: ".", _native.BARE: "_"}


def request(job: str, tiling: object, arguments: Mapping[str, object]) -> _native.Request:
    """`tiling` is a `Tiling`, a `Verdict`, a matrix in any form, or `None`. Beside a board, it
    chooses among the tilings of that."""
    files = _Files()
    members = files.plain("", arguments)
    if isinstance(tiling, Tiling | Verdict):
        for key in ("k", "board", "region", "defect", "holes", "tiles"):
            if arguments.get(key) is not None:
                message = f"a tiling has its own board, so it takes no `{key}`; give that to `tile`"
                raise OptionError(message, [key])
        board = tiling._native
    elif _is_choice(tiling) and any(key in members for key in ("k", "board", "region")):
        members["tiling"], board = str(tiling), None
    elif isinstance(tiling, int) or _is_pair_of_numbers(tiling):
        name = "k" if isinstance(tiling, int) else "board"
        message = (
            f"the first argument is a tiling or a matrix; for that board, write `{name}={tiling}`"
        )
        raise OptionError(message, ["tiling"])
    else:
        members["from"], board = files.plain("from", tiling), None
    return _native.Request(json.dumps({**members, "job": job}), files.contents, board)


def _is_choice(value: object) -> bool:
    return isinstance(value, numbers.Integral) or (isinstance(value, str) and value == "random")


def _is_pair_of_numbers(value: object) -> bool:
    return isinstance(value, tuple | list) and [type(item) for item in value] == [int, int]


class _Files:
    """Makes values plain, and keeps those that are files under names of their own."""

    def __init__(self) -> None:
        self.contents: dict[str, bytes] = {}

    def add(self, key: str, content: bytes) -> str:
        """Messages call a file by this name."""
        stem = "matrix" if key == "from" else key
        name = f"{stem}.bytes"
        if name in self.contents:
            name = f"{stem}-{len(self.contents) + 1}.bytes"
        self.contents[name] = content
        return name

    def plain(self, key: str, value: Any) -> Any:
        """The value of `key`, as JSON can hold it."""
        if isinstance(value, str):
            return self.add(key, value.encode()) if key == "from" and "\n" in value else value
        if value is None or isinstance(value, int):
            return value
        if isinstance(value, float):
            return value if math.isfinite(value) else str(value)
        if isinstance(value, datetime.date) and key == "date":
            return str(value)
        if isinstance(value, os.PathLike):
            return os.fsdecode(value)
        if isinstance(value, bytes | bytearray | memoryview):
            return self.add(key, bytes(value))
        if isinstance(value, Mapping):
            return {
                "hole" if name == "holes" else name: self.plain(name, item)
                for name, item in value.items()
                if item is not None
            }
        if isinstance(value, Tiling) and key == "panel":
            return self.plain(key, {"matrix": value})
        if isinstance(value, Tiling) and key == "matrix":
            return [[_MATRIX_LABELS.get(cell, cell) for cell in row] for row in value.to_list()]
        if isinstance(value, range) and key in _RANGE_KEYS and value and value.step == 1:
            return f"{value[0]}-{value[-1]}"
        if hasattr(value, "__array__"):
            return self.plain_array(key, value)
        if isinstance(value, Iterable) and not isinstance(value, io.IOBase):
            return self.plain_list(key, [self.plain(_item_key(key), item) for item in value])
        kind = type(value).__name__
        raise OptionError(
            f"`{key}` takes no {kind}; give text, a number, a list, a path or bytes", [key]
        )

    def plain_array(self, key: str, value: Any) -> Any:
        import numpy

        array = numpy.asarray(value)
        if key not in ("from", "region") or array.dtype == object:
            return self.plain(key, array.tolist())
        if array.ndim != 2:
            name = "tiling" if key == "from" else key
            message = f"`{name}` takes rows and columns, and the array has the shape {array.shape}"
            raise OptionError(f"{message}; give it two dimensions", [name])
        file = io.BytesIO()
        numpy.save(file, array)
        return self.add(key, file.getvalue())

    def plain_list(self, key: str, items: list[Any]) -> Any:
        if key == "from":
            is_text = all(isinstance(row, str) for row in items)
            return self.add(key, ("\n".join(items) if is_text else json.dumps(items)).encode())
        is_rgb = len(items) in (3, 4) and all(isinstance(part, int | float) for part in items)
        if key in _COLOR_KEYS and is_rgb and 0 <= min(items) <= max(items) <= 255:
            return _css_color(items)
        return items


def _item_key(key: str) -> str:
    """What the items of a list are."""
    return {"palette": "color", "from": "matrix"}.get(key, key)


def _css_color(parts: list[float]) -> str:
    """Matplotlib counts to 1, and most others to 255. Opacity may count to 1 in either."""
    full = 1 if max(parts[:3]) <= 1 else 255
    shares = [part / full for part in parts[:3]] + [a if a <= 1 else a / 255 for a in parts[3:]]
    if shares[3:] == [0]:
        return "transparent"
    return "#" + "".join(f"{round(255 * share):02x}" for share in shares)
