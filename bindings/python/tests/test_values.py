"""Python's values give what the command's text gives."""

import datetime
import io
import pickle
import zipfile
from pathlib import Path

import numpy
import pytest
from PIL import Image

import triomino
from conftest import ROOT, command, textbook

RING = "####\n#..#\n#..#\n####\n"


def svg(*tiling, **options):
    return triomino.render(*tiling, **options).to_bytes("svg")


def test_a_tiling_is_the_recursion_as_an_array_and_as_lists():
    tiling = triomino.tile(k=3, defect=(1, 6))
    assert numpy.asarray(tiling).tolist() == tiling.to_list() == textbook(3, (1, 6))
    assert numpy.asarray(tiling, dtype=float).dtype == float
    assert (tiling.shape, tiling.k, tiling.defect, tiling.piece_count) == ((8, 8), 3, (1, 6), 21)
    assert tiling.to_list(crop=(1, 5, 2, 3)) == [row[5:] for row in textbook(3, (1, 6))[1:3]]
    huge = triomino.tile(k=31, defect=(7, 7))
    assert huge.to_numpy(crop=(6, 6, 2, 2))[1, 1] == 0
    with pytest.raises(ValueError, match="`crop`"):
        numpy.asarray(huge)


@pytest.mark.parametrize(
    "form",
    [
        numpy.array,
        numpy.asfortranarray,
        lambda rows: numpy.array(rows, dtype=float),
        lambda rows: numpy.array(rows, dtype=object),
        lambda rows: numpy.array(rows) - 1,
        lambda rows: [numpy.array(row) for row in rows],
        lambda rows: [[f"p{cell}" if cell else None for cell in row] for row in rows],
        lambda rows: tuple(" ".join(map(str, row)) for row in rows),
        lambda rows: "Board:\n" + "\n".join(";".join(map(str, row)) for row in rows),
        lambda rows: str(rows).encode(),
    ],
)
def test_a_matrix_is_read_in_any_form(form):
    matrix = form(textbook(2, (1, 2)))
    assert triomino.check(matrix).valid
    assert triomino.tile(matrix).to_list() == textbook(2, (1, 2))


def test_a_mask_is_a_region_and_its_tiling_is_read_back():
    mask = numpy.array([[symbol == "#" for symbol in row] for row in RING.split()])
    Path("ring.txt").write_text(RING)
    expected = command("tile", "--region", "ring.txt").decode().replace(".", "-1")
    for region in [mask, mask.astype("u1"), mask.tolist(), RING, RING.encode(), Path("ring.txt")]:
        matrix = numpy.asarray(triomino.tile(region=region))
        assert numpy.array_equal(matrix, numpy.loadtxt(io.StringIO(expected)))
    again = triomino.tile(matrix, outside_label=triomino.OUTSIDE)
    assert numpy.array_equal(again, matrix)


def test_tilings_compare_and_go_to_other_processes():
    boards = [{"k": 31}, {"k": 1}, {"board": (5, 9)}, {"region": RING}, {"board": (7, 7)}]
    boards.append({"board": (6, 6), "defect": (0, 1), "holes": [(0, 0), (1, 0)]})
    tilings = [triomino.tile(**board) for board in boards]
    assert pickle.loads(pickle.dumps(tilings)) == tilings and len(set(tilings)) == len(boards)
    assert triomino.tile("- a\na a") == tilings[1] != triomino.tile(k=1, defect=(1, 1))


def test_a_verdict_has_the_faults():
    verdict = triomino.check([[1, 1, 1], [2, 2, 3], [2, 3, 3]])
    assert not verdict and verdict.tiling is None
    assert [(fault.kind, fault.cell) for fault in verdict.faults] == [("straight-triomino", (0, 0))]
    assert triomino.check([[0, 1], [1, 1]]).tiling.defect == (0, 0)


@pytest.mark.parametrize(
    ("values", "text"),
    [
        ({"defect": numpy.array([1, 2]), "cell": numpy.int8(9)}, {"defect": "1,2", "cell": "9"}),
        ({"holes": numpy.argwhere(numpy.eye(4))[:1]}, {"holes": ["0,0"]}),
        ({"highlight": range(2, 5), "title": None}, {"highlight": "2-4"}),
        ({"background": (0, 0.2, 1), "axes": numpy.True_}, {"background": "#03f", "axes": "on"}),
        ({"palette": [(255, 0, 0), "gold", (0, 0, 0.6, 1)]}, {"palette": "red,gold,#009"}),
        ({"background": (0, 0, 0, 0)}, {"background": "transparent"}),
        ({"background": (255, 200, 0, 1.0)}, {"background": "#ffc800"}),
        ({"palette": numpy.eye(3)}, {"palette": "#f00,#0f0,#00f"}),
        ({"paper": ("5cm", "4cm"), "crop": (0, 0, 2, 3)}, {"paper": "5x4cm", "crop": "0,0,2,3"}),
        (
            {"template": b"cell = 7", "palette": b"red\ngold\nnavy"},
            {"cell": 7, "palette": "red,gold,navy"},
        ),
    ],
)
def test_values_mean_what_their_text_means(values, text):
    assert svg(k=2, **values) == svg(k=2, **text)


def test_a_file_is_a_path_or_bytes():
    logo = ROOT / "samples/logo.svg"
    forms = [logo, str(logo), logo.read_bytes(), None]
    pixels = [numpy.asarray(triomino.render(k=2, logo=form)).tobytes() for form in forms]
    assert pixels[0] == pixels[1] == pixels[2] != pixels[3]


def test_an_event_takes_dates_and_lists():
    logo = ROOT / "samples/logo.svg"
    own = svg(k=2, date=datetime.date(2030, 6, 14), section=[("A", "b"), "C"], logo=[logo, logo])
    assert own == svg(k=2, date="2030-06-14", section=["A\nb", "C"], logo=[str(logo)] * 2)


def test_a_loop_makes_the_panels_of_a_figure():
    panels = [{"level": n, "caption": f"Level {n}"} for n in range(2)]
    text = "k = 2\nfont-size = 20\n"
    text += "".join(f"[[panel]]\nlevel = {n}\ncaption = 'Level {n}'\n" for n in range(2))
    Path("a.toml").write_text(text)
    expected = command("figure", "a.toml", "--cell", 20, "-o", "-", "--format", "svg")
    sources = [{"k": 2, "font_size": 20, "panel": iter(panels)}, text, text.encode(), "a.toml"]
    for source in sources:
        assert triomino.figure(source, cell=20).to_bytes("svg") == expected


def test_a_panel_takes_a_tiling_and_a_mask():
    def pixels(panel):
        return numpy.asarray(triomino.figure({"panel": [panel]})).tobytes()

    mask = numpy.array([[symbol == "#" for symbol in row] for row in RING.split()])
    assert pixels({"matrix": triomino.tile(region=RING)}) == pixels({"region": RING})
    assert pixels(triomino.tile(region=RING)) == pixels({"region": RING})
    assert pixels({"region": mask}) == pixels({"region": RING})


def test_the_array_of_a_picture_is_its_png():
    picture = triomino.render(k=2, title="Title")
    picture.save("a.png")
    assert numpy.array_equal(picture, Image.open("a.png").convert("RGBA"))


def test_steps_and_animations_move():
    steps = triomino.steps(k=2)
    steps.save("steps.gif")
    assert Image.open("steps.gif").n_frames >= 3 and Image.open(io.BytesIO(steps.to_bytes("png")))
    walk = triomino.animate(k=2, frames=4)
    walk.save("walk.apng")
    walk.save("frames", format="svg")
    assert Image.open("walk.apng").n_frames == len(list(Path("frames").glob("*.svg"))) == 4


def test_a_gallery_is_the_commands():
    def files(folder):
        return {path.name: path.read_bytes() for path in Path(folder).iterdir()}

    command("gallery", "-k", 2, "--rows", "0-1", "--cell", 5, "-o", "theirs")
    assert triomino.gallery("ours", k=2, rows=range(2), cell=5)[:2] == (8, 0)
    assert files("ours") == files("theirs")
    assert triomino.gallery("ours", k=2, rows=range(2), cell=5)[:2] == (0, 8)
    triomino.gallery("all.zip", board=(2, 2), format="csv")
    assert zipfile.ZipFile("all.zip").read("r1-c0.csv") == b"1,1\n0,1\n"
    with pytest.raises(ValueError, match="`sheet`"):
        triomino.gallery("all.png", k=1)


def test_a_random_defect_varies_unless_it_has_a_seed():
    assert len({triomino.tile(k=20, defect="random").defect for _ in range(3)}) == 3
    assert len({triomino.tile(k=20, defect="random", seed=1).defect for _ in range(3)}) == 1
