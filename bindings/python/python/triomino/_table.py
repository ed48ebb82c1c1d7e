"""The core's table of drawing options, from which docstrings and signatures take them."""

import inspect
import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from . import _native

Function = TypeVar("Function", bound=Callable[..., Any])


class Option(NamedTuple):
    name: str
    group: str
    help: str
    kind: str
    choices: list[str]
    repeats: bool = False


def _option(row: dict[str, Any]) -> Option:
    text = re.sub(r"--([a-z-]+)", lambda flag: f"`{flag[1].replace('-', '_')}`", row["help"])
    name = row["key"].replace("-", "_")
    return Option(name, row["group"], text, row["kind"], row["choices"], row["repeats"])


OPTIONS: list[Option] = [
    Option("template", "Template", "Saved options: a name such as `paper`, or a file.", "file", []),
    *map(_option, json.loads(_native.drawing_options())),
]


def _manual() -> str:
    lines: list[str] = []
    for index, option in enumerate(OPTIONS):
        if index == 0 or option.group != OPTIONS[index - 1].group:
            lines.append(f"\n{option.group} options:")
        choices = f" One of: {', '.join(option.choices)}." if option.choices else ""
        lines.append(f"    {option.name}: {option.help}{choices}")
    return "\n".join(lines)


_MANUAL: str = _manual()
_PARAMETERS: list[inspect.Parameter] = [
    inspect.Parameter(option.name, inspect.Parameter.KEYWORD_ONLY, default=None)
    for option in OPTIONS
]


def with_drawing_options(function: Function) -> Function:
    """Spells `**options` out, for `help` and for a notebook's completion."""
    signature = inspect.signature(function)
    *own, _ = signature.parameters.values()
    function.__dict__["__signature__"] = signature.replace(parameters=[*own, *_PARAMETERS])
    function.__doc__ = f"{inspect.cleandoc(function.__doc__ or '')}\n{_MANUAL}"
    return function
