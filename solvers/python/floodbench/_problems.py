"""The judge's three problems, on arrays or on rows of text."""
from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, SupportsIndex, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import as_array, check_limits, thread_limit, whole_number
from ._cells import with_packed_rows, without_bools
from ._text import codes_of, text_rows

Grid = Union[ArrayLike, Iterable[str], Iterable[bytes]]
Position = Union[Sequence[SupportsIndex], NDArray[Any]]


def _read_grid(grid: Grid) -> tuple[NDArray[Any], bool]:
    """The cells, with text as its characters' codes, and whether they were text."""
    content = list(grid) if isinstance(grid, Iterator) else grid
    rows = text_rows(content)
    cells = as_array(content if rows is None else codes_of(rows))
    if cells.dtype.kind not in "biu":
        raise TypeError(f"expected bools or integers, not {cells.dtype}: "
                        "threshold the array, as in array > 0, or convert it with astype")
    if cells.ndim != 2:
        raise ValueError(f"expected 2 dimensions, not the shape {cells.shape}")
    check_limits(cells.shape, cells.size)
    if cells.size == 0:
        raise ValueError(f"expected at least one cell, not the shape {cells.shape}")
    return without_bools(cells), rows is not None


def _require_characters(cells: NDArray[Any], alphabet: str, hint: str = "") -> None:
    known = np.zeros(cells.shape, bool)
    for character in alphabet:
        known |= cells == ord(character)
    if not known.all():
        row, col = divmod(int(known.argmin()), cells.shape[1])
        code = int(cells[row, col])
        found = repr(chr(code)) if ord(" ") <= code <= ord("~") else f"the code {code}"
        raise ValueError(f"found {found} at ({row}, {col}), expected one of {alphabet!r}{hint}")


def _position(name: str, position: Position, shape: tuple[int, ...]) -> tuple[int, int]:
    if len(position) != 2:
        raise ValueError(f"{name} must be (row, column), not {position!r}")
    return (whole_number(f"{name}'s row", position[0], 0, shape[0] - 1),
            whole_number(f"{name}'s column", position[1], 0, shape[1] - 1))


def _as_bytes(cells: NDArray[Any]) -> NDArray[Any]:
    """For cells whose lowest byte says all that matters."""
    return with_packed_rows(cells) if cells.itemsize == 1 else cells.astype(np.uint8, order="C")


def _narrow_letters(cells: NDArray[Any]) -> NDArray[Any]:
    """Bytes that are equal just where the cells are."""
    if cells.itemsize == 1 or int(cells.max()) - int(cells.min()) < 256:
        return _as_bytes(cells)
    letters, ranks = np.unique(cells, return_inverse=True)
    if len(letters) > 256:
        raise ValueError(f"found {len(letters)} different values, past ward's limit of 256")
    return _as_bytes(ranks.reshape(cells.shape))


def _blame_step(steps: bytes, start: tuple[int, int], shape: tuple[int, ...]) -> None:
    """Raise for the first bad step. The library's own message counts from 1."""
    codes = np.frombuffer(steps, np.uint8)
    rows, cols = (at + np.cumsum((codes == onward).astype(np.int8) - (codes == back),
                                 dtype=np.int32) for at, onward, back in zip(start, b"DR", b"UL"))
    foreign = ~np.isin(codes, list(b"UDLRW"))
    bad = foreign | (rows < 0) | (rows >= shape[0]) | (cols < 0) | (cols >= shape[1])
    if bad.any():
        index = int(bad.argmax())
        found = f"found {steps[index:index + 4].decode(errors='replace')[0]!r} as step {index}"
        cell = (int(rows[index - 1]), int(cols[index - 1])) if index else start
        raise ValueError(f"{found}, expected U, D, L, R or W" if foreign[index] else
                         f"{found}, from {cell} off the {shape[0]}x{shape[1]} grid, expected the "
                         "trip to stay on it") from None


def ward(grid: Grid, start: Position, trip: str | bytes,
         threads: SupportsIndex | None = None) -> NDArray[np.bool_]:
    """Find the cells that are visible after a trip.

    Parameters
    ----------
    grid : Rows of text, with or without their line ends, or a 2-D array of at most 256 different
        values. A region is a 4-connected set of equal cells, zeros too.
    start : The walker's first (row, column).
    trip : "U", "D", "L" and "R" move a cell. "W" makes the region under the walker visible.
        White space is ignored.
    threads : The most threads to use. None allows all cores.

    Returns
    -------
    True for the warded regions, and for the last cell and its four neighbours.
    """
    cells = _narrow_letters(_read_grid(grid)[0])
    if not isinstance(trip, (str, bytes)):
        raise TypeError(f"trip must be str or bytes, not {type(trip).__name__}")
    answer = np.empty(cells.shape, np.uint8)
    steps = b"".join((trip.encode() if isinstance(trip, str) else trip).split())
    first, limit = _position("start", start, cells.shape), thread_limit(threads)
    try:
        _core.solve("ward", cells, answer, limit, *first, steps)
    except ValueError:
        if len(steps) <= _core.MAX_TRIP:
            _blame_step(steps, first, cells.shape)
        raise
    visible = answer.view(np.bool_)
    np.equal(answer, ord("."), out=visible)
    return visible


def walls(grid: Grid, threads: SupportsIndex | None = None) -> NDArray[np.uint8]:
    """Count the cells that could be reached from each wall if it alone were removed.

    Parameters
    ----------
    grid : A 2-D array in which 0 is open and all else is a wall; or the characters "0" and "1",
        as rows of text or as their codes.
    threads : The most threads to use. None allows all cores.

    Returns
    -------
    The count modulo 10 for a wall, which counts itself, and 0 for an open cell.
    """
    cells, is_text = _read_grid(grid)
    if is_text:
        _require_characters(cells, "01")
    else:
        # To the library, odd is a wall.
        extremes = {int(cells.min()), int(cells.max())}
        if extremes == {ord("\n"), ord("1")} and (cells[:, -1] == ord("\n")).all():
            raise ValueError("the last column holds the codes of line ends: pass grid[:, :-1]")
        if not (extremes <= {0, 1} or extremes <= {ord("0"), ord("1")}):
            cells = cells != 0
    answer = np.empty(cells.shape, np.uint8)
    _core.solve("walls", _as_bytes(cells), answer, thread_limit(threads))
    answer -= ord("0")
    return answer


def swans(lake: Grid, positions: Sequence[Position] | NDArray[Any] | None = None,
          threads: SupportsIndex | None = None) -> int:
    """Find the first day on which water joins two swans. Each day, all ice beside water melts.

    Parameters
    ----------
    lake : The characters "." (water), "X" (ice) and exactly two "L" (swans), as rows of text or as
        their codes. With `positions`, a 2-D array in which 0 is water and all else is ice.
    positions : The swans' two (row, column) pairs. Those cells count as water.
    threads : The most threads to use. None allows all cores.

    Returns
    -------
    The day, which is 0 if they are joined already.
    """
    cells, is_text = _read_grid(lake)
    if positions is None:
        _require_characters(cells, ".XL", "" if is_text else ": an array of ice needs positions")
    elif is_text:
        raise ValueError("a lake of text marks its swans with 'L', and takes no positions")
    elif len(positions) != 2:
        raise ValueError(f"found {len(positions)} positions, expected exactly two")
    else:
        cells = np.where(cells, np.uint8(ord("X")), np.uint8(ord(".")))
        for position in positions:
            cells[_position("a swan", position, cells.shape)] = ord("L")
    return _core.solve("swans", _as_bytes(cells), None, thread_limit(threads))
