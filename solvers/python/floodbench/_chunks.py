"""The steps that label an array chunk by chunk. _dask.py makes tasks of them.

A piece is a region of one chunk. One that touches a neighbouring chunk is open, and the others are
closed: they are whole regions already, and their own chunk filters and numbers them.

1. `survey` labels a chunk, and keeps its faces and a summary of its pieces.
2. `join` finds the open pieces that touch across a chunk's first face on each axis.
3. `merge`, the only step that sees all chunks, unites those and shares out the numbers.
4. `relabel` labels a chunk again, and gives its pieces their numbers.

A piece's id is its chunk's number in the upper 32 bits and its label in the lower, so ids rise in
the order in which summaries are concatenated.
"""
from __future__ import annotations

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _whole
from ._arguments import Settings, as_array
from ._cells import cells_of, empty_like
from ._tables import FIRSTS, LASTS, Table, combined, concatenated, moved, rows_of

Index = tuple[int, ...]
Ids = NDArray[np.int64]
FIRST, LAST = 0, -1


@dataclass(frozen=True)
class Job:
    shape: Index
    background: int
    settings: Settings
    makes_table: bool

    @property
    def measures(self) -> bool:
        return self.makes_table or any(self.settings[2:])

    @property
    def unfiltered(self) -> Settings:
        """Dask keeps the cores busy, so a chunk gets one thread unless more were asked for."""
        return self.settings[0], self.settings[1] or 1, 0, 0, False


@dataclass(frozen=True)
class Place:
    number: int
    origin: Index
    shape: Index


@dataclass
class Summary:
    open_ids: Ids
    closed_count: int  # of those that pass the filters
    open_table: Table
    closed_table: Table
    checksum: int


@dataclass
class Survey:
    place: Place
    # By axis and FIRST or LAST, the cells and the labels of each face that has a neighbour.
    faces: dict[tuple[int, int], tuple[NDArray[Any], NDArray[np.int32]]]
    summary: Summary

    def __sizeof__(self) -> int:
        """Tells Dask's workers what they hold."""
        return sum(part.nbytes for face in self.faces.values() for part in face)


@dataclass
class Numbering:
    """The regions of open pieces come first, and then each chunk's closed ones."""

    count: int
    open_labels: list[Ids]  # by chunk
    closed_starts: Ids
    checksums: list[int]
    table: Table


def _passes_alone(job: Job, table: Table) -> NDArray[np.bool_]:
    """The filters that look at one region at a time."""
    _, _, min_area, _, clear_border = job.settings
    passes: NDArray[np.bool_] = table["area"] >= min_area
    if clear_border:
        for first, last, side in zip(FIRSTS[::-1], LASTS[::-1], job.shape[::-1]):
            passes &= (table[first] > 0) & (table[last] < side - 1)
    return passes


def _largest_among(job: Job, table: Table, candidates: NDArray[np.bool_]) -> NDArray[np.bool_]:
    rows = np.flatnonzero(candidates)
    order = np.lexsort((table["first_cell"][rows], -table["area"][rows]))
    chosen = np.zeros_like(candidates)
    chosen[rows[order[:job.settings[3]]]] = True
    return chosen


def _first_cells(job: Job, place: Place, labels: NDArray[np.int32], count: int) -> Ids:
    """In the whole array's raster order. A label first appears after all lesser ones."""
    highest = np.maximum.accumulate(labels.ravel(), dtype=np.int32)
    local = np.searchsorted(highest, np.arange(1, count + 1, dtype=np.int32))
    position = np.add(np.unravel_index(local, labels.shape), np.array(place.origin)[:, None])
    return np.asarray(np.ravel_multi_index(tuple(position), job.shape), np.int64)


def _cut(job: Job, place: Place, given: Any,
         image: Any = None) -> tuple[Survey, NDArray[np.int32], NDArray[np.bool_],
                                     NDArray[np.bool_]]:
    """Also returns the labels, and for each piece whether it is open and whether closed."""
    chunk = as_array(given)
    if chunk.shape != place.shape:
        raise ValueError(f"the chunk at {place.origin} has the shape {chunk.shape}, but the Dask "
                         f"array declares {place.shape}")
    table: Table = {}
    if job.measures:
        labels, table = _whole.label_and_measure(chunk, job.background, job.unfiltered,
                                                 None if image is None else as_array(image))
        table, count = moved(table, place.origin), len(table["area"])
    else:
        labels, count = _whole.label(chunk, job.background, job.unfiltered)

    faces, touches, checksum = {}, np.zeros(count + 1, bool), count
    for axis, (start, length, side) in enumerate(zip(place.origin, place.shape, job.shape)):
        for end, has_neighbour in (FIRST, start > 0), (LAST, start + length < side):
            if has_neighbour:
                face: Any = (*[slice(None)] * axis, end, ...)
                faces[axis, end] = cells, pieces = chunk[face].copy(), labels[face].copy()
                touches[pieces] = True
                checksum = zlib.crc32(pieces.data, zlib.crc32(cells.tobytes(), checksum))
    is_open = touches[1:]
    is_closed = ~is_open & _passes_alone(job, table) if table else ~is_open
    if job.settings[3]:
        # A chunk's largest closed pieces compete with all others, so they count as open.
        table["first_cell"] = _first_cells(job, place, labels, count)
        is_open |= _largest_among(job, table, is_closed)
        is_closed[:] = False
    summary = Summary(np.flatnonzero(is_open) + (place.number << 32) + 1, int(is_closed.sum()),
                      rows_of(table, is_open), rows_of(table, is_closed) if job.makes_table else {},
                      checksum)
    return Survey(place, faces, summary), labels, is_open, is_closed


def survey(job: Job, place: Place, chunk: Any, image: Any = None) -> Survey:
    return _cut(job, place, chunk, image)[0]


def _pairs_across(job: Job, own: Survey, axis: int, before: Sequence[Survey]) -> Ids:
    """Labels a slab two cells thick: the chunk's first face, and what lies before it.

    The slab has a margin of one cell, which holds the neighbours across edges and corners.
    """
    def across(values: Index) -> Index:
        return values[:axis] + values[axis + 1:]

    shape = (2, *(length + 2 for length in across(own.place.shape)))
    cells, ids = np.zeros(shape, own.faces[axis, FIRST][0].dtype), np.zeros(shape, np.int64)
    for layer, end, other in (1, FIRST, own), *((0, LAST, other) for other in before):
        shifts = [theirs - ours + 1 for theirs, ours in
                  zip(across(other.place.origin), across(own.place.origin))]
        source: Any = (*(slice(max(-shift, 0), side - shift)
                         for shift, side in zip(shifts, shape[1:])), ...)
        values, pieces = (part[source] for part in other.faces[axis, end])
        target: Any = (layer, *(slice(max(shift, 0), max(shift, 0) + length)
                                for shift, length in zip(shifts, pieces.shape)), ...)
        cells[target] = values
        np.add(pieces, other.place.number << 32, out=ids[target], where=pieces != 0, dtype=np.int64)
    grid, background, _ = cells_of(cells, job.background)
    if background:
        # The margin's unused cells must be background, even if no cell of this type can be.
        stored = grid.view(f"u{grid.itemsize}").astype(np.uint64)
        grid = (stored ^ np.uint64(background)) * (ids != 0)
    labels, count = _whole.label(grid, 0, job.unfiltered)

    # Each piece is paired with one of its group. Only the first cell of a run need be looked at.
    groups, members = labels.ravel(), ids.ravel()
    starts = np.ones(len(groups), bool)
    starts[1:] = (groups[1:] != groups[:-1]) | (members[1:] != members[:-1])
    groups, members = groups[starts], members[starts]
    leaders = np.zeros(count + 1, np.int64)
    leaders[groups] = members
    pairs = np.stack([leaders[groups], members], axis=1)
    pairs = pairs[pairs[:, 0] != members]
    pairs = pairs[np.lexsort(pairs.T)]
    is_new = np.ones(len(pairs), bool)
    is_new[1:] = (pairs[1:] != pairs[:-1]).any(axis=1)
    return np.asarray(pairs[is_new], np.int64)


def join(job: Job, own: Survey, neighbours: Sequence[Survey]) -> tuple[Summary, Ids]:
    pairs = [np.empty((0, 2), np.int64)]
    for axis, start in enumerate(own.place.origin):
        if start > 0:
            before = [other for other in neighbours if other.place.origin[axis] < start]
            pairs.append(_pairs_across(job, own, axis, before))
    return own.summary, np.concatenate(pairs)


def merge(job: Job, joins: Sequence[tuple[Summary, Ids]]) -> Numbering:
    summaries = [summary for summary, _ in joins]
    ids = np.concatenate([summary.open_ids for summary in summaries])
    pairs = np.concatenate([np.searchsorted(ids, pairs) for _, pairs in joins], dtype=np.int64)
    regions = np.empty(len(ids), np.int64)
    passes = np.ones(_core.join(pairs, regions), bool)
    table: Table = {}
    if job.measures:
        table = combined(concatenated([summary.open_table for summary in summaries]), regions)
        passes = _passes_alone(job, table)
        if job.settings[3]:
            passes = _largest_among(job, table, passes)
            del table["first_cell"]
        table = concatenated([rows_of(table, passes), *(
            summary.closed_table for summary in summaries)]) if job.makes_table else {}
    labels = (passes.cumsum() * passes)[regions]
    ends = np.cumsum([len(summary.open_ids) for summary in summaries])
    starts = np.cumsum([passes.sum() + 1, *(summary.closed_count for summary in summaries)])
    return Numbering(int(starts[-1]) - 1, np.split(labels, ends[:-1]), starts,
                     [summary.checksum for summary in summaries], table)


def relabel(job: Job, place: Place, dtype: Any, chunk: Any, numbering: Numbering) -> NDArray[Any]:
    found, labels, is_open, is_closed = _cut(job, place, chunk)
    number = place.number
    start, end = numbering.closed_starts[number:number + 2]
    if (found.summary.checksum != numbering.checksums[number]
            or found.summary.closed_count != end - start):
        raise ValueError(f"the chunk at {place.origin} changed between two readings: seed the "
                         "array's random numbers, or store it first")
    names = np.zeros(len(is_open) + 1, np.int64)
    names[1:][is_open] = numbering.open_labels[number]
    names[1:][is_closed] = np.arange(start, end)
    transposed = not labels.flags.c_contiguous
    packed = labels.T if transposed else labels
    renamed = packed if dtype == labels.dtype else empty_like(packed, dtype)
    _core.rename(packed, names, renamed)
    return renamed.T if transposed else renamed


def measure(background: int, place: Place, chunk: Any, image: Any = None) -> Table:
    table = _whole.measure(as_array(chunk), background, None if image is None else as_array(image))
    return moved(table, place.origin)


def merge_values(tables: Sequence[Table]) -> Table:
    table = concatenated(tables)
    return combined(table, table["value"])
