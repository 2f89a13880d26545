"""Task graphs over the steps of _chunks.py. Dask is imported only when it has made an argument."""
from __future__ import annotations

import itertools
from collections.abc import Iterator
from functools import partial
from operator import attrgetter
from typing import Any

import dask.array as da
import numpy as np
from dask.base import tokenize
from dask.delayed import Delayed
from dask.graph_manipulation import bind
from dask.highlevelgraph import HighLevelGraph

from . import _chunks, _whole
from ._arguments import Settings
from ._chunks import Index, Job, Place
from ._tables import Table

# An array that may have more regions than this gets labels of 64 bits.
MOST_NARROW_LABELS = 2**31 - 1
# The most that Dask is left to hold from one pass to the next.
MOST_HELD_BYTES = 64 << 20


def _without_empty_chunks(array: Any) -> Any:
    return array.rechunk(tuple(tuple(filter(None, lengths)) for lengths in array.chunks))


def _places(array: Any) -> Iterator[tuple[Index, Place]]:
    starts = [[0, *itertools.accumulate(lengths)] for lengths in array.chunks]
    for number, index in enumerate(itertools.product(*map(range, array.numblocks))):
        yield index, Place(number, tuple(axis[i] for axis, i in zip(starts, index)),
                           tuple(axis[i] for axis, i in zip(array.chunks, index)))


def _inputs(array: Any, image: Any) -> list[Any]:
    """The array, and the image in the same chunks if there is one."""
    if image is None:
        return [array]
    is_lazy = isinstance(image, da.Array)
    return [array, image.rechunk(array.chunks) if is_lazy else da.from_array(image, array.chunks)]


def _neighbours(index: Index, counts: Index, connectivity: int) -> Iterator[Index]:
    """The touching chunks that come before this one on some axis."""
    most_axes = {4: 1, 6: 1, 8: 2, 18: 2, 26: 3}[connectivity]
    for steps in itertools.product((-1, 0, 1), repeat=len(index)):
        other = tuple(at + step for at, step in zip(index, steps))
        if -1 in steps and len(steps) - steps.count(0) <= most_axes and all(
                0 <= at < count for at, count in zip(other, counts)):
            yield other


def _delayed(name: str, tasks: dict[Any, Any], inputs: list[Any]) -> Any:
    return Delayed(name, HighLevelGraph.from_collections(name, tasks, inputs))


def _numbering(job: Job, inputs: list[Any]) -> Any:
    token = tokenize(repr(job), *inputs)
    survey, join, merge = (f"floodbench-{step}-{token}" for step in ("survey", "join", "merge"))
    tasks: dict[Any, Any] = {}
    joins = []
    for index, place in _places(inputs[0]):
        neighbours = _neighbours(index, inputs[0].numblocks, job.settings[0])
        tasks[(survey, *index)] = (partial(_chunks.survey, job, place),
                                   *((array.name, *index) for array in inputs))
        tasks[(join, *index)] = (partial(_chunks.join, job), (survey, *index),
                                 [(survey, *other) for other in neighbours])
        joins.append((join, *index))
    tasks[merge] = (partial(_chunks.merge, job), joins)
    return _delayed(merge, tasks, inputs)


def read_after(array: Any, first_pass: Any) -> Any:
    """The array for a second pass. A large one is read anew, and only once the first has ended."""
    if array.nbytes <= MOST_HELD_BYTES:
        return array
    return bind(array, first_pass, seed=tokenize(first_pass))


def _count_of(numbering: _chunks.Numbering) -> np.int64:
    return np.int64(numbering.count)


def label(array: Any, background: int, settings: Settings) -> tuple[Any, Any]:
    dtype = np.dtype(np.int64 if array.size > MOST_NARROW_LABELS else np.int32)
    if array.size == 0:
        return da.zeros(array.shape, dtype=dtype, chunks=array.chunks), da.zeros((), dtype=np.int64)
    array = _without_empty_chunks(array)
    job = Job(array.shape, background, settings, makes_table=False)
    numbering = _numbering(job, [array])
    token = tokenize(numbering.key, dtype)
    array = read_after(array, numbering)
    name, count = f"floodbench-label-{token}", f"floodbench-count-{token}"
    tasks = {(name, *index): (partial(_chunks.relabel, job, place, dtype), (array.name, *index),
                              numbering.key) for index, place in _places(array)}
    graph = HighLevelGraph.from_collections(name, tasks, [array, numbering])
    count_graph = HighLevelGraph.from_collections(count, {(count,): (_count_of, numbering.key)},
                                                  [numbering])
    return (da.Array(graph, name, array.chunks, dtype=dtype),
            da.Array(count_graph, count, (), dtype=np.int64))


def regions(array: Any, background: int, settings: Settings, image: Any) -> Table:
    if array.size == 0:
        cells = np.empty(array.shape, array.dtype)
        return _whole.label_and_measure(cells, background, settings,
                                        None if image is None else cells)[1]
    array = _without_empty_chunks(array)
    numbering = _numbering(Job(array.shape, background, settings, makes_table=True),
                           _inputs(array, image))
    name = f"floodbench-table-{tokenize(numbering.key)}"
    table: Table = _delayed(name, {name: (attrgetter("table"), numbering.key)},
                            [numbering]).compute()
    return table


def measure(labels: Any, background: int, image: Any) -> Table:
    inputs = _inputs(labels, image)
    token = tokenize(background, *inputs)
    part, name = f"floodbench-measure-{token}", f"floodbench-table-{token}"
    tasks: dict[Any, Any] = {
        (part, *index): (partial(_chunks.measure, background, place),
                         *((array.name, *index) for array in inputs))
        for index, place in _places(labels)}
    tasks[name] = (_chunks.merge_values, list(tasks))
    table: Table = _delayed(name, tasks, inputs).compute()
    return table
