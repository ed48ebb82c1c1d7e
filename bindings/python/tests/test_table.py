"""Types, signatures and docstrings have the core's options. TRIOMINO_RENEW=1 writes the types anew."""

import inspect
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import triomino
from conftest import ROOT, command
from triomino import _native
from triomino._table import OPTIONS

TYPES = {
    "switch": "bool",
    "optional": "bool | float | str",
    "number": "int",
    "length": "Length",
    "paper": "Paper",
    "color": "Color",
    "palette": "Iterable[Color] | Array | File",
    "file": "File",
    "numbers": "Iterable[int] | int | str",
    "text": "str",
}
HEAD = '''"""The types of the drawing options. `tests/test_table.py` writes them from the core's table."""

from collections.abc import Iterable
from typing import Literal, TypedDict

from ._types import Array, Color, File, Length, Paper


class Options(TypedDict, total=False):
    """How a picture is drawn. An option that is `None` is left out."""

'''
JOBS = {
    triomino.render: "render",
    triomino.steps: "steps",
    triomino.animate: "animate",
    triomino.figure: "figure",
    triomino.sheet: "sheet",
    triomino.gallery: "sheet",
    triomino.heat_map: "count",
}


def types_from_the_table():
    source = HEAD
    for name, _, text, kind, choices, repeats in OPTIONS:
        hint = f"Literal{choices}" if choices else TYPES[kind]
        if repeats:
            hint += f" | Iterable[{'File' if kind == 'file' else 'Iterable[str]'}]"
        lines = textwrap.fill(f'"""{text}"""', 96).splitlines()
        source += "".join(f"    {line}\n" for line in [f"{name}: {hint} | None", *lines])
    formatter = [sys.executable, "-m", "ruff", "format", "--line-length", "100", "-"]
    return subprocess.check_output(formatter, input=source, text=True)


def test_the_types_are_those_of_the_table():
    if os.environ.get("TRIOMINO_RENEW"):
        (ROOT / "bindings/python/python/triomino/_options.py").write_text(types_from_the_table())
    assert Path(triomino._options.__file__).read_text() == types_from_the_table()


def test_the_table_has_the_flags_of_the_command():
    text = command("render", "--help-all").decode()
    drawing = text[text.index("\nSize:") : text.index("\nMore:")]
    flags = set(re.findall(r"^ +--([a-z-]+)", drawing, re.MULTILINE))
    assert {option.name.replace("_", "-") for option in OPTIONS} == flags | {"template"}


@pytest.mark.parametrize("function", [*JOBS, triomino.tile, triomino.check, triomino.count])
def test_the_docstring_has_every_argument(function):
    listed = re.findall(r"^    (\w+(?:, \w+)*): ", inspect.getdoc(function), re.MULTILINE)
    documented = {name for names in listed for name in names.split(", ") if name.islower()}
    assert documented == set(inspect.signature(function).parameters)
    assert "--" not in function.__doc__


@pytest.mark.parametrize(("function", "job"), JOBS.items())
def test_the_signature_has_every_option_of_the_job(function, job):
    # `tile` reads a matrix, and a figure is its `source`.
    board = {"k", "board", "region", "defect", "hole", "tiles"}
    elsewhere = {"tiling", "from", "matrix", "which", "hole-label", "outside-label", "bare-label"}
    if function is triomino.figure:
        elsewhere |= board | {"file", "figure"}
    elif job == "count":
        elsewhere |= {"defect", "each-defect"}
    if function is triomino.gallery:
        elsewhere |= {"per-page", "board-captions"}
    keys = {"holes" if key == "hole" else key for key in set(_native.keys(job)) - elsewhere}
    names = {name.replace("_", "-") for name in inspect.signature(function).parameters}
    of_files = {"output", "format", "shard", "overwrite", "threads"}
    assert names - of_files - {"tiling", "source"} == keys


def test_a_type_checker_knows_the_options():
    Path("program.py").write_text(
        "import numpy, triomino\n"
        "tiling = triomino.tile(region=numpy.ones((2, 3)), holes=[(0, 0)])\n"
        "triomino.render(tiling, font_size='9pt', palette=['red', (0, 0, 1)]).save('a.png')\n"
        "triomino.render(tiling, scheme='plane')\n"
        "triomino.steps(k=2, fontsize=9)\n"
    )
    checked = subprocess.run(
        [sys.executable, "-m", "mypy", "program.py"], capture_output=True, check=False
    )
    assert re.findall(r"program.py:(\d+): error", checked.stdout.decode()) == ["4", "5"]
