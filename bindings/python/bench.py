"""The benchmark's section on the bindings: `cargo bench -- bindings`, after `bindings/test`.

Its argument is the optimized `triomino` command.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import triomino

ROUNDS: int = 5
SVG_COUNT: int = 1000
FIGURE_COUNT: int = 20
LEAST_SPEEDUP: float = 10
MOST_SLOWDOWN: float = 30
PACKAGE: Path = Path(__file__).parents[2] / "target/typst"


def medians(*jobs: Callable[[], object]) -> list[float]:
    """The seconds that each job takes. They run in turn."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(ROUNDS):
        for job, own in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            own.append(time.perf_counter() - start)
    return [statistics.median(own) for own in times]


def small_svgs(command: str) -> None:
    defects = [divmod(index % 64, 8) for index in range(SVG_COUNT)]

    def in_process() -> list[bytes]:
        return [triomino.render(k=3, defect=defect).to_bytes("svg") for defect in defects]

    def in_subprocess() -> list[bytes]:
        line = [command, "render", "-k", "3", "--format", "svg", "-o", "-", "--defect"]
        return [subprocess.check_output([*line, f"{row},{col}"]) for row, col in defects]

    assert in_process() == in_subprocess()
    ours, theirs = medians(in_process, in_subprocess)
    verdict = "met" if theirs / ours >= LEAST_SPEEDUP else "MISSED"
    print(
        f"{SVG_COUNT} SVGs of k=3: {ours:.3f} s from Python and {theirs:.3f} s through a subprocess,"
        f" {theirs / ours:.1f} times faster (at least {LEAST_SPEEDUP}: {verdict})."
    )


def typst_figures(folder: Path) -> None:
    shutil.copytree(PACKAGE, folder / "triomino")
    call = '#figure(triomino.tiling(k: 3, defect: {}, labels: "number"), caption: [A board])\n'
    figures = "".join(call.format(divmod(3 * index, 8)) for index in range(FIGURE_COUNT))
    (folder / "figures.typ").write_text(f'#import "triomino/lib.typ" as triomino\n{figures}')
    (folder / "empty.typ").write_text("")
    # For this, Typst must list the installed fonts, as it must for any label.
    (folder / "word.typ").write_text("Word")

    def compiling(name: str) -> Callable[[], object]:
        return lambda: subprocess.check_call(["typst", "compile", name], cwd=folder)

    full, empty, word = medians(*map(compiling, ["figures.typ", "empty.typ", "word.typ"]))
    verdict = "met" if full / empty <= MOST_SLOWDOWN else "MISSED"
    print(
        f"{FIGURE_COUNT} labeled figures of k=3 in Typst: {full:.3f} s, and an empty document"
        f" {empty:.4f} s, {full / empty:.1f} times as long (at most {MOST_SLOWDOWN}: {verdict})."
    )
    print(f"A document of one word takes {word:.3f} s.")
    print(f"The module has {(PACKAGE / 'triomino.wasm').stat().st_size:,} bytes.")


if __name__ == "__main__":
    small_svgs(sys.argv[1])
    with tempfile.TemporaryDirectory() as scratch:
        typst_figures(Path(scratch))
