from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

VERSION: str
MAX_SIDE: int
MAX_CELLS: int
MAX_TRIP: int
MAX_THREADS: int

# connectivity, threads, min_area, largest, clear_border
_Settings = tuple[int, int, int, int, bool]


class Block:
    def __init__(self, size: int, /) -> None:
        ...


def release_memory() -> int:
    ...


@overload
def label(cells: NDArray[Any], background: int, transposed: bool, labels: NDArray[Any] | None,
          settings: _Settings, measures: Literal[False], /) -> int:
    ...


@overload
def label(cells: NDArray[Any], background: int, transposed: bool, labels: NDArray[Any] | None,
          settings: _Settings, measures: Literal[True], /) -> bytearray:
    ...


def label_small(cells: NDArray[Any], labels: NDArray[np.int32], connectivity: object,
                threads: object, /) -> int | None:
    ...


def measure(cells: NDArray[Any], background: int, /) -> bytearray:
    ...


def intensity(cells: NDArray[Any], values: NDArray[np.uint64] | None, image: NDArray[Any],
              kind: str, results: NDArray[np.float64], /) -> None:
    ...


def fill(cells: NDArray[Any], mask: NDArray[np.bool_], connectivity: int, threads: int,
         seed: tuple[int, ...] = ..., /) -> None:
    ...


def join(pairs: NDArray[np.int64], sets: NDArray[np.int64], /) -> int:
    ...


def rename(labels: NDArray[np.int32], names: NDArray[np.int64], renamed: NDArray[Any], /) -> None:
    ...


def solve(problem: str, cells: NDArray[Any], answer: NDArray[Any] | None, threads: int,
          start_row: int = ..., start_col: int = ..., trip: bytes | None = ..., /) -> int:
    ...
