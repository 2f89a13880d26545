"""Tables of regions.

Until `finished` divides them by the area, the centroids' columns hold sums. So the rows of a
region's pieces can be combined.
"""
from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypedDict, cast

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._cells import Cells, values_of, with_packed_rows, without_bools

Table = dict[str, NDArray[Any]]

FIRSTS = ("front", "top", "left")
LASTS = ("back", "bottom", "right")
CENTROIDS = ("centroid_layer", "centroid_row", "centroid_col")
_INTENSITIES = ("intensity_sum", "intensity_min", "intensity_max")
_LEAST = (*FIRSTS, "intensity_min", "value", "first_cell")
_GREATEST = (*LASTS, "intensity_max")


class _CommonColumns(TypedDict):
    label: NDArray[Any]
    value: NDArray[Any]
    area: NDArray[np.int64]
    top: NDArray[np.int64]
    left: NDArray[np.int64]
    bottom: NDArray[np.int64]
    right: NDArray[np.int64]
    centroid_row: NDArray[np.float64]
    centroid_col: NDArray[np.float64]


class RegionTable(_CommonColumns, total=False):
    """A dict of columns, with an entry for each region. The bounds are inclusive.

    Only a volume has the columns about layers, and only a call with `intensity` has those.
    """

    front: NDArray[np.int64]
    back: NDArray[np.int64]
    centroid_layer: NDArray[np.float64]
    intensity_sum: NDArray[np.float64]
    intensity_min: NDArray[np.float64]
    intensity_max: NDArray[np.float64]
    intensity_mean: NDArray[np.float64]


def unpacked(columns: bytearray, cells: Cells, dtype: np.dtype[Any]) -> Table:
    """From the library's columns: the value, the area, and three each of FIRSTS to CENTROIDS."""
    grid, _, transposed = cells
    whole = np.frombuffer(columns, np.int64).reshape(11, -1)
    table = {"value": values_of(whole[0], grid, dtype), "area": whole[1]}
    axes = 3 if grid.ndim == 3 else 2
    for names, end in (FIRSTS, 5), (LASTS, 8), (CENTROIDS, 11):
        found = whole[end - axes:end]
        table.update(zip(names[-axes:], found[::-1] if transposed else found))
    return table


def _intensities(labels: NDArray[Any], values: NDArray[np.uint64] | None, count: int,
                 image: NDArray[Any]) -> Table:
    dtype = image.dtype.newbyteorder("=")
    if dtype.kind == "f" and dtype.itemsize not in (4, 8):
        dtype = np.dtype("f4" if dtype.itemsize < 4 else "f8")
    image = without_bools(image.astype(dtype, copy=False))
    results = np.empty((count, len(_INTENSITIES)))
    _core.intensity(labels, values, with_packed_rows(image), dtype.kind, results)
    return dict(zip(_INTENSITIES, results.T.copy()))


def add_intensity(table: Table, labels: NDArray[Any], transposed: bool, image: NDArray[Any],
                  values: NDArray[np.uint64] | None = None) -> None:
    """`labels` is laid out for the library. Row i is its value values[i], by default i + 1."""
    table.update(_intensities(labels, values, len(table["area"]), image.T if transposed else image))


def rows_of(table: Table, rows: NDArray[Any]) -> Table:
    return {name: column[rows] for name, column in table.items()}


def concatenated(tables: Sequence[Table]) -> Table:
    return {name: np.concatenate([table[name] for table in tables]) for name in tables[0]}


def moved(table: Table, origin: tuple[int, ...]) -> Table:
    """From a chunk's positions to the whole array's, where a sum may be past 64 bits."""
    result = dict(table)
    for first, last, total, start in zip(FIRSTS[::-1], LASTS[::-1], CENTROIDS[::-1], origin[::-1]):
        result[first], result[last] = table[first] + start, table[last] + start
        result[total] = table[total] + table["area"] * float(start)
    return result


def combined(table: Table, keys: NDArray[Any]) -> Table:
    """A row for each key, in rising order, from all the rows that have it."""
    order = np.argsort(keys, kind="stable")
    starts = np.unique(keys[order], return_index=True)[1]

    def combine(name: str, column: NDArray[Any]) -> NDArray[Any]:
        step: Any = np.minimum if name in _LEAST else np.maximum if name in _GREATEST else np.add
        return np.asarray(step.reduceat(column[order], starts))

    return {name: combine(name, column) for name, column in table.items()}


def finished(table: Table, labels: NDArray[Any] | None = None) -> RegionTable:
    area = table["area"]
    result = {"label": np.arange(1, len(area) + 1) if labels is None else labels}
    for name, column in table.items():
        result[name] = column / area if name in CENTROIDS else column
    if "intensity_sum" in table:
        result["intensity_mean"] = table["intensity_sum"] / area
    return cast(RegionTable, result)
