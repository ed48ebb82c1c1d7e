"""Counts, numbered tilings, other tiles and named boards."""

import zipfile

import numpy
import pytest

import triomino


def test_counts_are_whole_numbers_of_any_size():
    assert triomino.count(board=(6, 6)) == 162
    assert triomino.count(board=(6, 6), fault_free=True) == 2
    assert triomino.count(board=(3, 400)) == 2**200
    assert triomino.count(board="aztec:6", tiles=["domino"]) == 2**21
    assert triomino.count(k=3, tiles="domino", holes=[(0, 0), (7, 7)]) == 0


def test_each_defect_gives_rows():
    counts = numpy.array(triomino.count(k=3, each_defect=True))
    assert (counts[0, 0], counts.sum()) == (30355, 943096)
    mask = numpy.array([[1, 0], [1, 1], [0, 1]], dtype=bool)
    assert triomino.count(region=mask, each_defect=True) == [[1, None], [0, 0], [None, 1]]


def test_each_number_gives_another_tiling():
    tilings = [triomino.tile(board=(3, 6), tiling=number) for number in numpy.arange(1, 9)]
    assert len({str(tiling.to_list()) for tiling in tilings}) == 8
    assert triomino.tile(board=(3, 6), tiling="random", seed=4) in tilings
    with pytest.raises(triomino.OptionError, match="1 to 8"):
        triomino.tile(board=(3, 6), tiling=9)


def test_other_tiles_are_checked_and_refused_with_the_reason():
    matrix = numpy.asarray(triomino.tile(board=(8, 8), tiles="domino"))
    assert triomino.check(matrix, tiles=["domino"]).valid
    assert not triomino.check(matrix, tiles="i").valid
    with pytest.raises(triomino.NoTilingError, match="30 light cells and 32 dark"):
        triomino.tile(k=3, tiles="domino", holes=["a8", "h1"])


def test_a_gallery_has_all_tilings():
    triomino.gallery("all.zip", board=(3, 6), tilings=True)
    with zipfile.ZipFile("all.zip") as archive:
        expected = triomino.render(board=(3, 6), tiling=8).to_bytes("png")
        assert archive.read("tiling-8.png") == expected


def test_a_figure_has_families_and_pages():
    figure = {"board": (3, 6), "tiling": "all", "columns": 4}
    assert triomino.figure(figure, pages=True).to_bytes("pdf").count(b"/MediaBox") == 8
