"""Connected-component labelling and region statistics for NumPy and Dask arrays, up to 3-D.

>>> labels, count = floodbench.label(array)
>>> areas = floodbench.regions(array)["area"]

Positions count from 0, in the order of the array's axes. Every function releases the GIL while it
solves, and raises TypeError, ValueError or MemoryError.
"""
from ._core import VERSION, release_memory
from ._fills import clear_border, fill_holes, flood
from ._labelling import label, measure, regions
from ._problems import swans, walls, ward
from ._tables import RegionTable

__version__ = VERSION
__all__ = ["RegionTable", "clear_border", "fill_holes", "flood", "label", "measure", "regions",
           "release_memory", "swans", "walls", "ward"]
