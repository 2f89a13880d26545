"""Calls that return an array of some regions: filled holes, a seed's region, a cleared border."""
from __future__ import annotations

from collections.abc import Sequence
from typing import Any, SupportsFloat, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._arguments import (DaskArray, as_numbers, background_value, is_chunked, is_dask,
                         neighbours, thread_limit, whole_number)
from ._cells import cells_of, empty_like, packed_either_way
from ._labelling import label

Count = SupportsIndex | None
Seed = Sequence[SupportsIndex] | NDArray[Any] | SupportsIndex


def _read_after(array: Any, count: Any) -> Any:
    if not is_dask(array):
        return array
    from . import _dask
    return _dask.read_after(array, count)


@overload
def fill_holes(mask: DaskArray, connectivity: Count = ..., threads: Count = ...) -> Any:
    ...


@overload
def fill_holes(mask: ArrayLike, connectivity: Count = ...,
               threads: Count = ...) -> NDArray[np.bool_]:
    ...


def fill_holes(mask: ArrayLike | DaskArray, connectivity: Count = None,
               threads: Count = None) -> Any:
    """Fill the zeros that have no path to the border, as scipy.ndimage.binary_fill_holes does.

    Parameters
    ----------
    mask : Numbers in 1 to 3 dimensions. All but 0 are foreground.
    connectivity : That of the path, as for `label`. By default it passes no corner.
    threads : The most threads to use. None allows all cores.

    Returns
    -------
    True for the foreground and its holes.
    """
    numbers = as_numbers(mask)
    if is_chunked(numbers):
        holes, count = label(numbers == 0, connectivity, threads, clear_border=True)
        return (_read_after(numbers, count) != 0) | (holes != 0)
    cells, transposed = packed_either_way(numbers != 0 if numbers.dtype.kind == "f" else numbers)
    filled = empty_like(cells, np.bool_)
    _core.fill(cells, filled, neighbours(connectivity, cells.ndim), thread_limit(threads))
    return filled.T if transposed else filled


def _position(seed: Any, shape: tuple[int, ...]) -> tuple[int, ...]:
    indices = (seed,) if np.ndim(seed) == 0 else tuple(seed)
    if len(indices) != len(shape):
        raise ValueError(f"seed must have an index for each axis of {shape}, not {seed!r}")
    if 0 in shape:
        raise ValueError(f"the shape {shape} has no cell for a seed")
    return tuple(whole_number(f"seed[{axis}]", index, -side, side - 1) % side
                 for axis, (index, side) in enumerate(zip(indices, shape)))


@overload
def flood(array: DaskArray, seed: Seed, connectivity: Count = ..., threads: Count = ...) -> Any:
    ...


@overload
def flood(array: ArrayLike, seed: Seed, connectivity: Count = ...,
          threads: Count = ...) -> NDArray[np.bool_]:
    ...


def flood(array: ArrayLike | DaskArray, seed: Seed, connectivity: Count = None,
          threads: Count = None) -> Any:
    """Find the cells that have the seed's value, even 0, and are connected to it.

    Parameters
    ----------
    array : Numbers in 1 to 3 dimensions. Floats need not be whole, and NaN equals NaN.
    seed : An index for each axis, such as (row, col).
    connectivity, threads : As for `label`.

    Returns
    -------
    True for those cells.
    """
    numbers = as_numbers(array)
    position = _position(seed, numbers.shape)
    if numbers.dtype.kind == "f":
        value = numbers[position]
        numbers = (numbers == value) | (np.isnan(numbers) & np.isnan(value))
    if is_chunked(numbers):
        labels = label(numbers == numbers[position], connectivity, threads)[0]
        return labels == labels[position]
    cells, _, transposed = cells_of(numbers)
    region = empty_like(cells, np.bool_)
    _core.fill(cells, region, neighbours(connectivity, cells.ndim), thread_limit(threads),
               (0, 0, *(position[::-1] if transposed else position))[-3:])
    return region.T if transposed else region


@overload
def clear_border(array: DaskArray, connectivity: Count = ..., threads: Count = ..., *,
                 background: SupportsFloat = ...) -> Any:
    ...


@overload
def clear_border(array: ArrayLike, connectivity: Count = ..., threads: Count = ..., *,
                 background: SupportsFloat = ...) -> NDArray[Any]:
    ...


def clear_border(array: ArrayLike | DaskArray, connectivity: Count = None, threads: Count = None, *,
                 background: SupportsFloat = 0) -> Any:
    """Copy an array, with the regions that touch its border turned into background.

    The arguments are those of `label`. The other regions keep their values.
    """
    numbers, value = as_numbers(array), background_value(background)
    try:
        blank = np.array(value).astype(numbers.dtype)
        fits = int(blank) == value
    except OverflowError:
        fits = False
    if not fits:
        raise ValueError(f"an array of {numbers.dtype} can't hold the background {value}")
    inner, count = label(numbers, connectivity, threads, background=value, clear_border=True)
    return np.where(inner != 0, _read_after(numbers, count), blank)
