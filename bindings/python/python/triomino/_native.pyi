from os import PathLike
from typing import TypeAlias, final

VERSION: str
OUTSIDE: int
BARE: int

_Path: TypeAlias = str | PathLike[str]
_Shown: TypeAlias = tuple[bytes, int, int]

def drawing_options() -> str: ...
def keys(job: str) -> list[str]: ...
def main(arguments: list[str]) -> int: ...

@final
class Request:
    def __new__(
        cls, json: str, files: dict[str, bytes], board: Tiling | Verdict | None
    ) -> Request: ...
    def tile(self) -> Tiling: ...
    def check(self) -> Verdict: ...
    def count(self) -> tuple[bytes, list[list[bytes | None]] | None]: ...
    def picture(self) -> Picture: ...
    def animation(self) -> Animation: ...
    def gallery(
        self, output: _Path, format: str, shard: str | None, overwrite: bool, threads: int
    ) -> tuple[int, int, int, list[str], list[str]]: ...

@final
class Picture:
    pixel_size: tuple[int, int]
    description: str
    notes: list[str]
    common_warnings: list[str]
    def to_bytes(self, format: str) -> tuple[bytes, list[str]]: ...
    def save(self, path: _Path, format: str | None) -> list[str]: ...
    def pixels(self) -> bytes: ...
    def preview(self, most_side: int) -> _Shown: ...

@final
class Animation:
    frame_count: int
    description: str
    notes: list[str]
    def to_bytes(self, format: str) -> tuple[bytes, list[str]]: ...
    def save(self, path: _Path, format: str | None) -> list[str]: ...
    def preview(self, most_side: int) -> _Shown: ...

@final
class Tiling:
    shape: tuple[int, int]
    k: int | None
    defect: tuple[int, int] | None
    holes: list[tuple[int, int]]
    piece_count: int
    notes: list[str]
    def numbers(self, crop: tuple[int, int, int, int] | None) -> bytes: ...

@final
class Verdict:
    tiling: Tiling | None
    fault_count: int
    notes: list[str]
    def faults(self, count: int) -> list[tuple[str, tuple[int, int], str]]: ...
