"""What Jupyter shows, and the examples of the manual."""

import base64
import io
import re
import runpy
from pathlib import Path

import nbclient
import nbformat
import pytest
from PIL import Image

import triomino
from conftest import ROOT


def test_the_example_notebook_runs_and_shows_its_pictures():
    notebook = nbformat.read(ROOT / "bindings/python/example.ipynb", as_version=4)
    nbclient.NotebookClient(notebook).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.get("name") == "stderr"] == []
    shown = [output for output in outputs if "image/png" in output.get("data", {})]
    assert len(shown) == 6
    for output in shown:
        image = Image.open(io.BytesIO(base64.b64decode(output.data["image/png"])))
        assert output.metadata["image/png"]["width"] <= image.width
        assert len(image.convert("RGB").getcolors(1 << 24)) > 3


@pytest.mark.parametrize(
    ("make", "size"),
    [
        (lambda: triomino.render(k=6, template="poster", paper="a0"), (453, 640)),
        (lambda: triomino.render(k=3, width="3in", dpi=2400), (288, 288)),
        (lambda: triomino.render(k=1, cell=10, margin=0), (20, 20)),
        (lambda: triomino.render(k=12), (640, 640)),
        (lambda: triomino.tile(k=31), (640, 640)),
        (lambda: triomino.animate(k=3, paper=("60cm", "30cm"), dpi=100, frames=3), (640, 320)),
    ],
)
def test_any_paper_is_shown_at_a_size_for_the_screen(make, size):
    png, shown = make()._repr_png_()
    assert (shown["width"], shown["height"]) == size and "board" in shown["alt"]
    image = Image.open(io.BytesIO(png))
    assert size[0] <= image.width <= 2100 and len(png) < 4_000_000


def test_a_picture_too_fine_to_show_says_so():
    with pytest.warns(triomino.PictureWarning, match="`graded`"):
        assert triomino.render(k=14)._repr_png_() is None


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_of_the_manual_run(page):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert examples
    Path("examples.py").write_text("\n".join(examples))
    runpy.run_path("examples.py")
