"""Checks of arguments."""
from __future__ import annotations

import math
import operator
import sys
from typing import Any, Protocol, SupportsFloat, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _core

# As the library takes them: connectivity, threads, min_area, largest and clear_border.
Settings = tuple[int, int, int, int, bool]

# By the number of dimensions, the default first. A 1-D array is one row.
_CONNECTIVITIES = {1: (4, 8), 2: (4, 8), 3: (6, 18, 26)}


class DaskArray(Protocol):
    """Stands for dask.array.Array in annotations, since Dask is optional."""

    def __dask_graph__(self) -> Any:
        ...


def is_dask(array: object) -> bool:
    return type(array) is not np.ndarray and isinstance(
        array, getattr(sys.modules.get("dask.array"), "Array", ()))


def is_chunked(array: Any) -> bool:
    """For what `as_numbers` returns: a Dask array, or a row that is too long for the library."""
    return type(array) is not np.ndarray or (array.ndim == 1 and array.size > _core.MAX_SIDE)


def whole_number(name: str, value: SupportsIndex, least: int, most: int | None = None) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if number < least or (most is not None and number > most):
        bounds = f"at least {least}" if most is None else f"from {least} to {most}"
        raise ValueError(f"{name} must be {bounds}, not {number}")
    return number


def thread_limit(threads: SupportsIndex | None) -> int:
    return 0 if threads is None else whole_number("threads", threads, 1, _core.MAX_THREADS)


def neighbours(connectivity: SupportsIndex | None, ndim: int) -> int:
    choices = _CONNECTIVITIES[ndim]
    if connectivity is None:
        return choices[0]
    number = whole_number("connectivity", connectivity, 0)
    if number not in choices:
        expected = ("6 (faces), 18 (edges too) or 26 (corners too)" if ndim == 3
                    else "4 (sides) or 8 (corners too)")
        raise ValueError(f"connectivity must be {expected} in a {ndim}-D array, not {number}")
    return number


def settings_for(array: Any, connectivity: SupportsIndex | None, threads: SupportsIndex | None,
                 min_area: SupportsIndex, largest: SupportsIndex | None,
                 clear_border: bool) -> Settings:
    """A count past the number of cells is cut short, so that it fits the library's 32 bits."""
    least = whole_number("min_area", min_area, 0)
    return (neighbours(connectivity, array.ndim), thread_limit(threads),
            least and min(least, array.size + 1),
            0 if largest is None else min(whole_number("largest", largest, 1), array.size + 1),
            bool(clear_border))


def background_value(background: SupportsFloat) -> int:
    if type(background) is int:
        return background
    if not isinstance(background, (int, float, np.bool_, np.integer, np.floating)):
        raise TypeError(f"background must be a whole number, not {type(background).__name__}")
    if not float(background).is_integer():
        raise ValueError(f"background must be a whole number, not {background}")
    return int(background)


def as_array(array: Any) -> NDArray[Any]:
    if type(array) is np.ndarray:
        return array
    if isinstance(array, np.ma.MaskedArray):
        raise TypeError("a masked array's mask would be ignored: pass array.filled(0)")
    return np.asarray(array)


def check_limits(shape: tuple[int, ...], size: int, remedy: str = "") -> None:
    if size > _core.MAX_SIDE and (max(shape) > _core.MAX_SIDE or size > _core.MAX_CELLS):
        raise ValueError(f"the shape {shape} is past the limit of {_core.MAX_SIDE:,} a side "
                         f"or {_core.MAX_CELLS:,} cells{remedy}")


def as_numbers(given: Any) -> Any:
    """A NumPy or a Dask array, within the limits."""
    lazy = is_dask(given)
    array: Any = given if lazy else as_array(given)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"expected bools, integers or floats, not {array.dtype}")
    if not 1 <= array.ndim <= 3:
        raise ValueError(f"expected 1, 2 or 3 dimensions, not the shape {array.shape}")
    if not lazy:
        if array.ndim > 1 or array.size > _core.MAX_CELLS:
            check_limits(array.shape, array.size, ": pass it as a Dask array of smaller chunks")
    elif np.isnan(array.shape).any():
        raise ValueError("the chunks' sizes are unknown: call array.compute_chunk_sizes() first")
    else:
        if array.ndim == 1 and given.chunksize[0] > _core.MAX_SIDE:
            array = given.rechunk(_core.MAX_SIDE)
        chunk = array.chunksize
        check_limits(chunk, math.prod(chunk), " for a chunk: call array.rechunk() first")
    return array


def as_intensity(given: Any, shape: tuple[int, ...]) -> Any:
    if given is None:
        return None
    image = given if is_dask(given) else as_array(given)
    if image.dtype.kind not in "biuf":
        raise TypeError(f"intensity must hold bools, integers or floats, not {image.dtype}")
    if image.shape != shape:
        raise ValueError(f"intensity must have the array's shape, {shape}, not {image.shape}")
    return image
