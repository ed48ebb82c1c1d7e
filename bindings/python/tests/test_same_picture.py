"""The command, Python and the WebAssembly module write the same bytes."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import triomino
from conftest import ROOT, command

FILES = {
    "logo.svg": ROOT / "samples/logo.svg",
    "lake.svg": ROOT / "samples/images/lake.svg",
    "hero.png": ROOT / "samples/hero.png",
    "ring.txt": ROOT / "samples/ring.txt",
    "induction.toml": ROOT / "samples/figures/induction.toml",
    "tree.toml": ROOT / "samples/figures/tree.toml",
    "five.toml": ROOT / "samples/figures/five-by-five.toml",
    "tiling.json": ROOT / "tests/stored/tiling-v2.json",
    "serif.ttf": "/usr/share/fonts/truetype/liberation/LiberationSerif-Regular.ttf",
    "press.icc": "/usr/share/color/icc/ghostscript/default_cmyk.icc",
}
POSTER = {"k": 6, "defect": "20,43", "paper": "a5", "dpi": 100}
EVENT = {
    "date": "14 June",
    "section": ["Talks\nTilings", "Films"],
    "link": "example.org/é",
    "qr": True,
    "logo": ["logo.svg", "logo.svg"],
}
REQUESTS = [
    ("render", "png", {"k": 3, "defect": "1,6"}),
    ("render", "svg", {"k": 5, "scheme": "nested", "outlines": True}),
    ("render", "pdf", {"k": 3, "template": "paper", "labels": "number", "axes": True}),
    ("render", "eps", {"k": 4, "scheme": "level", "legend": True, "title": "Levels"}),
    ("render", "tex", {"k": 2, "style": "hatch", "math": True, "caption": r"$\frac{4^k-1}{3}$"}),
    ("render", "tif", {"k": 6, "scheme": "shuffle", "seed": 2**40 + 7, "gray": True}),
    ("render", "png", {"k": 31, "defect": "2000000000,77", "crop": "1999999990,60,30,40"}),
    ("render", "svg", {"k": 31, "defect": "715827882,1431655765", "graded": 2, "facts": True}),
    ("render", "png", {"k": 9, "defect": "random", "seed": 5, "scheme": "distance"}),
    ("render", "png", {**POSTER, "template": "poster-relief", "logo": "logo.svg"}),
    ("render", "pdf", {**POSTER, "template": "poster-graded", "bleed": "3mm", "crop_marks": True}),
    ("render", "svg", {**POSTER, "template": "poster-rounded", "title": "Ωmega <&> שלום"}),
    ("render", "png", {**POSTER, "template": "poster-stripes", "font": "serif.ttf"}),
    ("render", "pdf", {**POSTER, "template": "poster", "cmyk": "press.icc"}),
    ("render", "pdf", {**POSTER, "template": "poster-full", "split_onto": "a6"}),
    ("render", "pdf", {**POSTER, **EVENT, "template": "event", "paper": "a4"}),
    ("render", "png", {**EVENT, "k": 6, "template": "event-dark", "paper": "banner"}),
    ("render", "png", {"board": "17x23", "defect": "8,9", "seed": 3, "simulate": "deutan"}),
    ("render", "svg", {"region": "ring.txt", "style": "rounded", "flat": True}),
    ("render", "png", {"board": "10x10", "hole": ["0,1", "4,4", "9,2"], "scheme": "orientation"}),
    ("render", "pdf", {"from": "tiling.json", "labels": "number", "coordinates": "chess"}),
    ("render", "png", {"k": 7, "defect": "9,90", "inset": True, "background": "transparent"}),
    ("render", "svg", {"k": 2, "vary": ["style=all"], "palette": "navy,gold,teal,tomato"}),
    ("render", "png", {"k": 31, "graded": 1, "width": 200, "axes": True}),
    ("render", "png", {"image": "lake.svg", "width": 500}),
    ("render", "pdf", {"image": "hero.png", "style": "halftone", "max_pieces": 2000}),
    ("render", "svg", {"lettering": "Año 27", "style": "solid", "width": 400}),
    ("animate", "apng", {"image": "hero.png", "frames": 4, "width": 200}),
    ("steps", "pdf", {"k": 3, "defect": "1,6", "template": "paper", "width": "183mm"}),
    ("steps", "gif", {"k": 2, "by": "piece", "delay": 300}),
    ("steps", "pdf", {"k": 3, "template": "slide", "pages": True}),
    ("figure", "pdf", {"file": "induction.toml"}),
    ("figure", "svg", {"file": "tree.toml", "text_as_paths": True}),
    ("figure", "png", {"file": "five.toml", "dpi": 150}),
    ("animate", "gif", {"k": 3, "defect": "2,5", "frames": 8, "cell": 12, "seed": 1}),
    ("animate", "apng", {"path": "zoom", "graded": True, "frames": 5, "width": 160}),
    ("sheet", "png", {"k": 3, "unique": True, "board_captions": True}),
    ("sheet", "svg", {"board": "6x9", "tilings": True, "fault_free": True, "sample": 4}),
    ("render", "png", {"board": "aztec:6", "tiles": "domino", "tiling": "random", "seed": 1}),
    ("render", "pdf", {"board": "chair:3", "scheme": "level", "outlines": True}),
    ("render", "svg", {"board": "30x31", "tiles": "l,i,domino", "style": "rounded"}),
    ("count", "png", {"k": 3, "each_defect": True}),
]


def files_of(options):
    return [name for name in FILES if json.dumps(name) in json.dumps(options)]


def from_the_command(job, format, options):
    words = [options["file"]] if "file" in options else []
    for name, values in options.items():
        flag = "-k" if name == "k" else f"--{name.replace('_', '-')}"
        for value in values if isinstance(values, list) else [values]:
            words += [] if name == "file" else [flag if value is True else f"{flag}={value}"]
    output = Path(f"out.{format}")
    command(*(["gallery", "--sheet"] if job == "sheet" else [job, "-o"]), output, *words)
    return output.read_bytes()


def from_python(job, format, options):
    names = {"hole": "holes", "from": "tiling", "file": "source"}
    arguments = {names.get(name, name): value for name, value in options.items()}
    if arguments.pop("each_defect", False):
        return triomino.heat_map(**arguments).to_bytes(format)
    return getattr(triomino, job)(**arguments).to_bytes(format)


def from_the_module(job, format, options):
    request = json.dumps({"job": job, **options})
    script = Path(__file__).with_name("draw.mjs")
    return subprocess.check_output(["node", script, request, format, *files_of(options)])


@pytest.mark.filterwarnings("ignore::triomino.PictureWarning")
@pytest.mark.parametrize(("job", "format", "options"), REQUESTS)
def test_all_three_write_the_same_file(job, format, options):
    for name in files_of(options):
        shutil.copy(FILES[name], name)
    expected = from_the_command(job, format, options)
    for way in [from_python, from_the_module]:
        file = way(job, format, options)
        # A failure leaves both files in the test's folder.
        Path(f"{way.__name__}.{format}").write_bytes(file)
        is_same = file == expected
        assert is_same, way.__name__
