"""Exceptions, warnings and interruptions."""

import os
import pickle
import signal
import subprocess
import sys
import threading
import warnings
from pathlib import Path

import numpy
import pytest

import triomino
from conftest import ROOT


@pytest.mark.parametrize(
    ("options", "at_fault", "phrase"),
    [
        ({"k": 2, "font_size": "big", "scheme": "plane"}, ["font_size", "scheme"], "`plane`"),
        ({"k": 2, "fnt_size": 3}, ["fnt_size"], "`fnt_size`; the nearest is `font_size`"),
        ({"k": 2, "holes": [(9, 9)]}, ["holes"], "`holes`: row 9"),
        ({"board": (5, 9), "scheme": "nested"}, ["scheme"], '`scheme="nested"`'),
        ({"k": 2, "title": object()}, ["title"], "takes no object"),
        ({"k": 2, "cell": float("nan")}, ["cell"], "not a length"),
        ({"k": 2, "background": (300, 0, 0)}, ["background"], "300"),
        ({"region": numpy.ones((2, 3, 3))}, ["region"], "two dimensions"),
        ({"tiling": 3}, ["tiling"], "`k=3`"),
        ({"tiling": (5, 9)}, ["tiling"], "`board=(5, 9)`"),
        ({"tiling": triomino.tile(k=1), "k": 2}, ["k"], "its own board"),
    ],
)
def test_bad_options_are_named_as_python_spells_them(options, at_fault, phrase):
    with pytest.raises(ValueError) as raised:
        triomino.render(**options)
    # A process pool pickles it.
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.options == at_fault
    assert phrase in str(error) and "--" not in str(error)


def test_each_kind_of_failure_has_its_class():
    with pytest.raises(triomino.NoTilingError, match='`defect="0,0"`'):
        triomino.tile(board=(5, 5), defect=(1, 1))
    with pytest.raises(triomino.FaultyTilingError, match="straight"):
        triomino.render([[1, 1, 1], [2, 2, 2]])
    with pytest.raises(FileNotFoundError, match="missing.svg"):
        triomino.render(k=1, logo="missing.svg")
    with pytest.raises(FileNotFoundError, match="create its folder"):
        triomino.render(k=1).save("missing/a.png")
    with pytest.raises(ValueError, match="^panel 2: annotation 1: "):
        triomino.figure({"k": 1, "panel": [{}, {"annotations": [{"fill": "piece 7"}]}]})
    assert issubclass(triomino.NoTilingError, ValueError)


def test_a_warning_comes_once_at_the_line_of_the_call():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        picture = triomino.render(k=1, title_size=30, flat=True)
        assert len(caught) == 1
        for format in ["svg", "png", "png"]:
            picture.to_bytes(format)
    assert [str(one.message).split()[0] for one in caught] == ["`title_size`", "`flat`"]
    assert {(one.category, one.filename) for one in caught} == {(triomino.PictureWarning, __file__)}


@pytest.mark.filterwarnings("ignore::triomino.PictureWarning")
def test_no_picture_replaces_its_input():
    triomino.render(k=1, palette="black,navy,maroon", cell=3, margin=0).save("mask.png")
    before = Path("mask.png").read_bytes()
    tiling = triomino.tile(region="mask.png", holes="auto")
    for picture in [triomino.render(tiling), triomino.render(k=1, logo="mask.png")]:
        with pytest.raises(ValueError, match="is an input"):
            picture.save("mask.png")
    Path("elsewhere").mkdir()
    os.chdir("elsewhere")
    with pytest.raises(ValueError, match="is an input"):
        triomino.render(tiling).save("../mask.png")
    assert Path("../mask.png").read_bytes() == before


# Each takes many seconds, needs little room on the disk, and is under way once it has such a file.
LONG_WORK = [
    ("triomino.animate(k=8, style='relief', cell=12, frames=5000).save('out/a.gif')", "*"),
    ("triomino.gallery('out', k=6, rows=range(16), style='hatch', cell=16, threads=1)", "r*.png"),
]


@pytest.mark.parametrize(("call", "file"), LONG_WORK)
def test_other_threads_run_and_ctrl_c_stops_the_work(call, file):
    # The thread that sends the signal can run only while the work has released the GIL.
    program = f"""
import os, pathlib, signal, threading, time, triomino
signal.signal(signal.SIGINT, signal.default_int_handler)
def interrupt():
    while not any(pathlib.Path("out").glob("{file}")):
        time.sleep(0.01)
    os.kill(os.getpid(), signal.SIGINT)
os.mkdir("out")
threading.Thread(target=interrupt, daemon=True).start()
try:
    {call}
except KeyboardInterrupt:
    print(triomino.tile(k=1).piece_count)
"""
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, check=False, timeout=120
    )
    assert done.stdout == b"1\n", done.stderr
    left = len(list(Path("out").glob(file)))
    if "gallery" in call:
        assert 0 < left < 16 * 64
    else:
        assert left == 0


def test_threads_share_a_picture():
    picture, files = triomino.render(k=4), []
    threads = [
        threading.Thread(target=lambda: files.append(picture.to_bytes("png"))) for _ in "abc"
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert files == 3 * [picture.to_bytes("png")]


def test_the_wheel_brings_the_command():
    program = Path(sys.executable).with_name("triomino")
    tiled = subprocess.run([program, "tile", "-k", "1"], capture_output=True, check=False)
    assert (tiled.returncode, tiled.stdout) == (0, b"0 1\n1 1\n")
    refused = subprocess.run(
        [program, "render", "-k", "99", "-o", "a.png"], capture_output=True, check=False
    )
    assert refused.returncode == 2 and b"-k" in refused.stderr
    # `env` undoes a shell's ignoring of the signal in a background job.
    explore = ["env", "--default-signal", program, "explore", "--no-open", "--port", "0"]
    with subprocess.Popen(explore, stdout=subprocess.PIPE) as explorer:
        try:
            assert explorer.stdout.readline().startswith(b"http://127.0.0.1:")
            explorer.send_signal(signal.SIGINT)
            assert explorer.wait(timeout=60) == -signal.SIGINT
        finally:
            explorer.kill()
    assert ROOT / "bindings" not in Path(triomino.__file__).parents


@pytest.mark.parametrize(
    ("name", "options", "remedy"),
    [
        ("all.tar.gz", {}, "end it in .zip"),
        ("out", {"archive": "a.zip"}, "ends in .zip"),
        ("out", {"sheet": "a.png"}, "triomino.sheet"),
        ("out", {"per_page": 4}, "triomino.sheet"),
        ("out", {"board_captions": True}, "triomino.sheet"),
    ],
)
def test_a_gallery_refuses_what_it_would_not_obey(tmp_path, name, options, remedy):
    with pytest.raises(triomino.OptionError, match=remedy):
        triomino.gallery(tmp_path / name, k=1, **options)
    assert list(tmp_path.iterdir()) == []
