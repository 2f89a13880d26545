"""From NumPy's types and layouts to the library's: integers, in rows of adjacent cells.

The library only asks which cells are equal, so byte order and sign can stay as they are. An array
in Fortran order is passed as its transpose.
"""
from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core

# The cells, the background's bytes as a native unsigned number, and whether they are transposed.
Cells = tuple[NDArray[Any], int, bool]

# For fewer cells than this, the C library reuses freed memory by itself.
LEAST_CELLS_TO_KEEP = 8192


def empty_like(array: NDArray[Any], dtype: Any) -> NDArray[Any]:
    """In C order, and in memory that an earlier result has left."""
    if array.size < LEAST_CELLS_TO_KEEP:
        return np.empty(array.shape, dtype)
    block: Any = _core.Block(array.size * np.dtype(dtype).itemsize)
    return np.ndarray(array.shape, dtype, block)


def has_packed_rows(array: NDArray[Any]) -> bool:
    """True for C order, and for a crop of it."""
    flags = array.flags
    if flags.c_contiguous or not flags.aligned:
        return flags.aligned
    shape, strides = array.shape, array.strides
    return strides[-1] == array.itemsize and all(
        strides[axis - 1] >= shape[axis] * strides[axis] for axis in range(1, array.ndim))


def with_packed_rows(array: NDArray[Any]) -> NDArray[Any]:
    if has_packed_rows(array):
        return array
    packed = empty_like(array, array.dtype)
    packed[...] = array
    return packed


def packed_either_way(array: NDArray[Any]) -> tuple[NDArray[Any], bool]:
    """The array or its transpose with packed rows, and whether it is the transpose."""
    if has_packed_rows(array):
        return array, False
    transposed = abs(array.strides[0]) < abs(array.strides[-1])
    return with_packed_rows(array.T if transposed else array), transposed


def _integers_of(floats: NDArray[Any]) -> NDArray[Any]:
    """Floats that are whole, in the first type that holds them all."""
    with np.errstate(invalid="ignore"):
        least, most = float(floats.min(initial=0)), float(floats.max(initial=0))
        dtype = next((dtype for dtype in ("u1", "i2", "i4", "i8")
                      if np.iinfo(dtype).min <= least and most <= np.iinfo(dtype).max), "u8")
        integers = floats.astype(dtype)
        wrong = integers != floats
    if dtype == "u8":
        # What a cast makes of these depends on the processor.
        wrong = (floats != np.trunc(floats)) | np.isinf(floats) | (
            np.abs(floats, dtype=np.longdouble) >= (2.0**63 if least < 0 else 2.0**64))
    if wrong.any():
        raise TypeError(f"found {floats[wrong][0]} among the {floats.dtype} cells, expected whole "
                        "numbers of up to 64 bits: threshold the array, as in array > 0.5")
    return integers


def without_bools(array: NDArray[Any]) -> NDArray[Any]:
    """Bools as bytes of 0 and 1. To NumPy, every nonzero byte is True."""
    if array.dtype.kind != "b":
        return array
    return np.asarray(array.view(np.uint8) != 0).view(np.uint8)


def _stored_background(cells: NDArray[Any], background: int) -> int:
    """A background that the type can't hold is replaced by a value that no cell has."""
    limits = np.iinfo(cells.dtype)
    if not limits.min <= background <= limits.max:
        if cells.itemsize < 8:
            return 2**64 - 1
        background = limits.max
        if (cells == cells.dtype.type(background)).any():
            highest = np.unique(cells)[::-1]
            background -= int((highest[:-1] - 1 == highest[1:]).cumprod().sum()) + 1
    return int(np.array(background, cells.dtype).view(f"u{cells.itemsize}"))


def cells_of(array: NDArray[Any], background: int = 0) -> Cells:
    cells, transposed = packed_either_way(_integers_of(array) if array.dtype.kind == "f" else array)
    if background:
        cells = with_packed_rows(without_bools(cells))
        background = _stored_background(cells, background)
    return cells, background, transposed


def values_of(stored: NDArray[Any], cells: NDArray[Any], dtype: np.dtype[Any]) -> NDArray[Any]:
    """In the array's type, from what the library read as native unsigned numbers."""
    values = stored.astype(f"u{cells.itemsize}").view(cells.dtype)
    return values.astype(dtype.newbyteorder("="), copy=False)
