"""Label maps and region statistics."""
from __future__ import annotations

from typing import Any, SupportsFloat, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _long_rows, _whole
from ._arguments import (DaskArray, as_intensity, as_numbers, background_value, is_chunked,
                         is_dask, settings_for)
from ._cells import LEAST_CELLS_TO_KEEP
from ._tables import RegionTable, finished

# For the short path of small images. Any other zero only takes the general one.
_ZERO, _INT32 = 0, np.dtype(np.int32)


def _chunked_calls(array: Any) -> Any:
    """The module whose `label`, `regions` and `measure` take this array."""
    if not is_dask(array):
        return _long_rows
    from . import _dask
    return _dask


def _check_out(out: object, array: Any) -> None:
    if is_dask(array):
        raise TypeError("a Dask array takes no out: store its labels with dask.array.store")
    if not isinstance(out, np.ndarray) or out.dtype.kind != "i" or out.itemsize != 4:
        found = out.dtype if isinstance(out, np.ndarray) else type(out).__name__
        raise TypeError(f"out must be an array of int32, not {found}")
    if out.shape != array.shape:
        raise ValueError(f"out must have the array's shape, {array.shape}, not {out.shape}")
    if not out.flags.writeable:
        raise ValueError("out is read-only")


@overload
def label(array: DaskArray, connectivity: SupportsIndex | None = ...,
          threads: SupportsIndex | None = ..., min_area: SupportsIndex = ...,
          largest: SupportsIndex | None = ..., out: None = ..., *, background: SupportsFloat = ...,
          clear_border: bool = ...) -> tuple[Any, Any]:
    ...


@overload
def label(array: ArrayLike, connectivity: SupportsIndex | None = ...,
          threads: SupportsIndex | None = ..., min_area: SupportsIndex = ...,
          largest: SupportsIndex | None = ..., out: NDArray[np.int32] | None = ..., *,
          background: SupportsFloat = ...,
          clear_border: bool = ...) -> tuple[NDArray[np.int32], int]:
    ...


def label(array: ArrayLike | DaskArray, connectivity: SupportsIndex | None = None,
          threads: SupportsIndex | None = None, min_area: SupportsIndex = 0,
          largest: SupportsIndex | None = None, out: NDArray[np.int32] | None = None, *,
          background: SupportsFloat = 0, clear_border: bool = False) -> tuple[Any, Any]:
    """Number the connected regions of equal cells.

    Parameters
    ----------
    array : Bools, integers or whole floats, in 1 to 3 dimensions and any layout.
    connectivity : In 2-D, 4 (the default) joins cells that share a side, and 8 also those that
        share a corner. In 3-D, 6 (the default) joins by faces, 18 by edges too, and 26 by corners.
    threads : The most threads to use. None allows all cores.
    min_area : Regions of fewer cells become background.
    largest : So do all but this many of the largest. A tie goes to the earlier region.
    out : An int32 array of the same shape, to hold the labels.
    background : The value that is in no region.
    clear_border : Regions that touch the array's border become background, before all else.

    Returns
    -------
    labels : 0 for background, or from 1 in the raster order of each region's first cell.
    count : The number of regions.

    For a Dask array both are Dask arrays, and the regions are numbered in another order.
    """
    if (type(array) is np.ndarray and array.size < LEAST_CELLS_TO_KEEP and min_area is _ZERO
            and background is _ZERO and largest is None and out is None and not clear_border):
        labels = np.empty(array.shape, _INT32)
        count = _core.label_small(array, labels, connectivity, threads)
        if count is not None:
            return labels, count
    numbers = as_numbers(array)
    settings = settings_for(numbers, connectivity, threads, min_area, largest, clear_border)
    if out is not None:
        _check_out(out, numbers)
    if not is_chunked(numbers):
        return _whole.label(numbers, background_value(background), settings, out)
    labels, count = _chunked_calls(numbers).label(numbers, background_value(background), settings)
    return _whole.delivered(labels, out), count


def regions(array: ArrayLike | DaskArray, connectivity: SupportsIndex | None = None,
            threads: SupportsIndex | None = None, min_area: SupportsIndex = 0,
            largest: SupportsIndex | None = None, out: NDArray[np.int32] | None = None, *,
            background: SupportsFloat = 0, clear_border: bool = False,
            intensity: ArrayLike | DaskArray | None = None) -> RegionTable:
    """Measure the regions that `label` finds with the same arguments.

    `out` gets their labels. A Dask array is computed at once, chunk by chunk.

    Returns
    -------
    A dict of arrays in which entry i is label i + 1: "label", "value" (of the region's cells),
    "area", the inclusive bounds "top", "left", "bottom" and "right", and "centroid_row" and
    "centroid_col". A volume adds "front", "back" and "centroid_layer". `intensity`, an image of the
    same shape, adds "intensity_sum", "intensity_min", "intensity_max" and "intensity_mean".
    """
    numbers = as_numbers(array)
    settings = settings_for(numbers, connectivity, threads, min_area, largest, clear_border)
    value, image = background_value(background), as_intensity(intensity, numbers.shape)
    if out is not None:
        _check_out(out, numbers)
    if is_chunked(numbers):
        calls = _chunked_calls(numbers)
        table = calls.regions(numbers, value, settings, image)
        if out is not None:
            out[...] = calls.label(numbers, value, settings)[0]
        return finished(table)
    if out is None and image is None:
        return finished(_whole.regions(numbers, value, settings))
    image = None if image is None else np.asarray(image)
    return finished(_whole.label_and_measure(numbers, value, settings, image, out)[1])


def measure(labels: ArrayLike | DaskArray, intensity: ArrayLike | DaskArray | None = None, *,
            background: SupportsFloat = 0) -> RegionTable:
    """Measure a given label map: a row for each value but the background, connected or not.

    Returns
    -------
    The table of `regions`, by rising value. Its "label" is the value as a 64-bit integer.
    """
    numbers = as_numbers(labels)
    value, image = background_value(background), as_intensity(intensity, numbers.shape)
    if is_chunked(numbers):
        table = _chunked_calls(numbers).measure(numbers, value, image)
    else:
        table = _whole.measure(numbers, value, None if image is None else np.asarray(image))
    values = table["value"]
    fits_signed = len(values) == 0 or int(values[-1]) < 2**63
    return finished(table, values.astype(np.int64 if fits_signed else np.uint64))
