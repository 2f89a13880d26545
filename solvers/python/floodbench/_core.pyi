from typing import Any

from numpy.typing import NDArray

VERSION: str
MAX_SIDE: int
MAX_CELLS: int
MAX_TRIP: int
MAX_THREADS: int


def label(cells: NDArray[Any], labels: NDArray[Any] | None, connectivity: int, threads: int,
          min_area: int, largest: int, measures: bool, /) -> tuple[int, bytearray]:
    ...


def solve(problem: str, cells: NDArray[Any], answer: NDArray[Any] | None, threads: int,
          start_row: int = ..., start_col: int = ..., trip: bytes | None = ..., /) -> int:
    ...
