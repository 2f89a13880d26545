"""Labelling and measuring an array that is in memory. The arguments have been checked."""
from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arguments import Settings
from ._cells import Cells, cells_of, empty_like, has_packed_rows, without_bools
from ._tables import Table, add_intensity, rows_of, unpacked


def _place_for_labels(cells: Cells, out: NDArray[np.int32] | None,
                      image: NDArray[Any] | None = None) -> NDArray[np.int32]:
    """Laid out as the cells are. It is a view of `out` if the library can write there."""
    grid, _, transposed = cells
    if out is not None:
        place = out.T if transposed else out
        if has_packed_rows(place) and out.dtype.isnative and not any(
                np.may_share_memory(out, read) for read in (grid, image) if read is not None):
            return place
    return empty_like(grid, np.int32)


def delivered(labels: NDArray[np.int32], out: NDArray[np.int32] | None) -> NDArray[np.int32]:
    if out is not None and not np.may_share_memory(out, labels):
        out[...] = labels
    return labels if out is None else out


def label(array: NDArray[Any], background: int, settings: Settings,
          out: NDArray[np.int32] | None = None) -> tuple[NDArray[np.int32], int]:
    grid, stored_background, transposed = cells = cells_of(array, background)
    labels = _place_for_labels(cells, out)
    count = _core.label(grid, stored_background, transposed, labels, settings, False)
    return delivered(labels.T if transposed else labels, out), count


def regions(array: NDArray[Any], background: int, settings: Settings) -> Table:
    """With no label map."""
    cells = cells_of(array, background)
    return unpacked(_core.label(*cells, None, settings, True), cells, array.dtype)


def label_and_measure(array: NDArray[Any], background: int, settings: Settings,
                      image: NDArray[Any] | None,
                      out: NDArray[np.int32] | None = None) -> tuple[NDArray[np.int32], Table]:
    _, _, transposed = cells = cells_of(array, background)
    labels = _place_for_labels(cells, out, image)
    table = unpacked(_core.label(*cells, labels, settings, True), cells, array.dtype)
    if image is not None:
        add_intensity(table, labels, transposed, image)
    return delivered(labels.T if transposed else labels, out), table


def measure(labels: NDArray[Any], background: int, image: NDArray[Any] | None) -> Table:
    grid, stored_background, transposed = cells = cells_of(without_bools(labels), background)
    columns = _core.measure(grid, stored_background)
    table = unpacked(columns, cells, labels.dtype)
    if image is not None:
        stored = np.frombuffer(columns, np.uint64)[:len(table["value"])]
        add_intensity(table, grid, transposed, image, stored)
    return rows_of(table, np.argsort(table["value"], kind="stable"))
