"""A 1-D array that is longer than the library's rows goes through the steps of _chunks.py."""
from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _chunks, _core
from ._arguments import Settings
from ._tables import Table, rows_of


def _stretches(row: NDArray[Any], image: Any) -> Iterator[tuple[_chunks.Place, Any, Any]]:
    for number, start in enumerate(range(0, len(row), _core.MAX_SIDE)):
        part = slice(start, start + _core.MAX_SIDE)
        yield (_chunks.Place(number, (start,), row[part].shape), row[part],
               None if image is None else np.asarray(image[part]))


def regions(row: NDArray[Any], background: int, settings: Settings, image: Any) -> Table:
    job = _chunks.Job(row.shape, background, settings, makes_table=True)
    surveys = [_chunks.survey(job, *stretch) for stretch in _stretches(row, image)]
    joins = [_chunks.join(job, survey, surveys[:i][-1:]) for i, survey in enumerate(surveys)]
    table = _chunks.merge(job, joins).table
    return rows_of(table, np.argsort(table["left"], kind="stable"))


def label(row: NDArray[Any], background: int, settings: Settings) -> tuple[NDArray[np.int32], int]:
    """The labels are the running sum of a step up at each region's start and down at its end."""
    table = regions(row, background, settings, None)
    numbers = np.arange(1, len(table["area"]) + 1, dtype=np.int32)
    steps = np.zeros(len(row) + 1, np.int32)
    steps[table["left"]] = numbers
    steps[table["right"] + 1] -= numbers
    return np.cumsum(steps[:-1], dtype=np.int32), len(numbers)


def measure(row: NDArray[Any], background: int, image: Any) -> Table:
    return _chunks.merge_values([_chunks.measure(background, *stretch)
                                 for stretch in _stretches(row, image)])
