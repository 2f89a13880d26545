"""Rows of text, as they come from a list, readlines(), an open file or an array of strings."""
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray


def _decoded(text: str | bytes) -> str:
    return text if isinstance(text, str) else text.decode(errors="surrogateescape")


def _joined(row: Any) -> str:
    if isinstance(row, (str, bytes)):
        return _decoded(row)
    cells = [_decoded(cell) if isinstance(cell, (str, bytes)) else "" for cell in row]
    if any(len(cell) != 1 and not cell[1:].isspace() for cell in cells):
        raise ValueError("expected rows of text, with one character a cell")
    return "".join(cells)


def text_rows(grid: Any) -> list[str] | None:
    """The rows without line ends, blank lines and a byte-order mark. None if they are no text."""
    if isinstance(grid, (str, bytes)):
        raise ValueError("expected rows of text, not one string: use text.split()")
    if not isinstance(grid, (list, tuple)):
        array = np.asarray(grid)
        if array.dtype.kind not in "SUO" or array.ndim == 0:
            return None
        grid = array.tolist()
    first = grid
    while isinstance(first, (list, tuple, np.ndarray)) and len(first) > 0:
        first = first[0]
    if not isinstance(first, (str, bytes)):
        return None
    rows = (_joined(row).lstrip("\ufeff").rstrip() for row in grid)
    return [row for row in rows if row]


def codes_of(rows: list[str]) -> NDArray[np.uint32]:
    if rows and re.fullmatch(r"\d+\s+\d+", rows[0]) and len(rows) > int(rows[0].split()[0]) > 0:
        raise ValueError(f"found {rows[0]!r}, expected only the grid's rows, with no size line")
    for index, row in enumerate(rows):
        if gap := re.search(r"[\s,;]", row):
            raise ValueError(f"found {gap[0]!r} at ({index}, {gap.start()}), expected cells with "
                             "nothing between them: split each row, or pass an array of codes")
        if len(row) != len(rows[0]):
            raise ValueError(f"found {len(row)} cells in row {index} and {len(rows[0])} in row 0, "
                             "expected rows of one length")
    codes = np.frombuffer("".join(rows).encode("utf-32-le", "surrogatepass"), "<u4")
    return codes.reshape(len(rows), len(rows[0]) if rows else 0)
