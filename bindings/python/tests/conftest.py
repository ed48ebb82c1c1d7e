"""These tests run against the installed package, each in an empty folder."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(*arguments):
    """The standard output of the command that Cargo built, which knows nothing of Python."""
    program = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug" / "triomino"
    return subprocess.run([program, *map(str, arguments)], check=True, capture_output=True).stdout


def textbook(k, defect):
    """The numbered matrix by the plain recursion."""
    matrix = [[0] * 2**k for _ in range(2**k)]
    numbers = iter(range(1, 4**k))

    def cover(top, left, side, taken):
        if side == 1:
            return
        half, number, quadrants = side // 2, next(numbers), []
        for down, right in [(0, 0), (0, 1), (1, 0), (1, 1)]:
            row, col = top + down * half, left + right * half
            cell = taken
            if not (row <= taken[0] < row + half and col <= taken[1] < col + half):
                cell = (top + half - 1 + down, left + half - 1 + right)
                matrix[cell[0]][cell[1]] = number
            quadrants.append((row, col, half, cell))
        for quadrant in quadrants:
            cover(*quadrant)

    cover(0, 0, 2**k, defect)
    return matrix
