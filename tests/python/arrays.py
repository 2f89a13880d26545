"""Random arrays, their layouts, and the right answers by scikit-image and NumPy."""
import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from skimage import measure

CONNECTIVITIES = {1: (4, 8), 2: (4, 8), 3: (6, 18, 26)}
TYPES = [order + kind + size for order in "<>" for kind in "iu" for size in "1248"]


def steps_of(connectivity, ndim):
    """The connectivity as scikit-image and SciPy count it."""
    return min(CONNECTIVITIES[ndim].index(connectivity) + 1, ndim)


def reference(array, connectivity=None, background=0):
    ranks = np.unique(array, return_inverse=True)[1].reshape(array.shape) + 1
    steps = steps_of(connectivity, array.ndim) if connectivity else 1
    # Without the padding, scikit-image leaves raster order where a side is 1.
    padded = np.pad(ranks * (array != background), (0, 1))
    return measure.label(padded, connectivity=steps)[(slice(-1),) * array.ndim]


def filtered(labels, min_area=0, largest=None, clear_border=False):
    areas = np.bincount(labels.ravel())
    kept = areas >= min_area
    kept[0] = False
    for axis in range(labels.ndim if clear_border else 0):
        kept[labels.take([0, -1], axis)] = False
    if largest:
        kept[np.argsort(-areas * kept, kind="stable")[largest:]] = False
    return (kept.cumsum() * kept)[labels]


def random_array(random, ndim, longest=9):
    """A mask or a few values, of any density. Some sides are 1, and some rows pass 64 cells."""
    shape = random.integers(1, longest + 1, ndim)
    if random.random() < 0.2:
        shape[random.integers(ndim)] *= 15
    mask = random.random(shape) < random.random()
    if random.random() < 0.5:
        return mask
    return (mask * random.integers(1, 4, shape)).astype(random.choice(TYPES))


def layouts(array):
    """The same cells, laid out in other ways."""
    window = (slice(3, -3),) * array.ndim
    yield "C", array.copy()
    yield "Fortran", np.asfortranarray(array)
    yield "rows reversed", array[::-1].copy()[::-1]
    yield "columns reversed", array[..., ::-1].copy()[..., ::-1]
    yield "every other column", array.repeat(2, -1)[..., ::2]
    yield "every other row", array.repeat(2, 0)[::2]
    yield "a window", np.pad(array, 3, constant_values=1)[window]
    yield "a Fortran window", np.asfortranarray(np.pad(array, 3, constant_values=1))[window]
    if array.ndim == 3:
        yield "layers inside rows", array.swapaxes(0, 1).copy().swapaxes(0, 1)
        yield "columns outermost", array.swapaxes(1, 2).copy().swapaxes(1, 2)
    for name, offset, gap in ("unaligned", 1, 0), ("unaligned rows", 0, 1):
        strides = [array.itemsize]
        for side in array.shape[::-1]:
            strides.insert(0, strides[0] * side + gap)
        odd = np.ndarray(array.shape, array.dtype, bytearray(strides[0] + 1), offset, strides[1:])
        odd[...] = array
        yield name, odd


def assert_table(table, array, labels, image=None, background=0):
    """`table` has the right row for each value of `labels`, and no other column."""
    numbers = np.unique(labels[labels != background])
    axes = [("front", "back", "layer"), ("top", "bottom", "row"), ("left", "right", "col")]
    places = [np.nonzero(np.atleast_2d(labels == number)) for number in numbers]
    exact = {"label": numbers, "value": [np.atleast_2d(array)[place][0] for place in places],
             "area": [len(place[0]) for place in places]}
    close = {}
    for axis, (first, last, name) in enumerate(axes[array.ndim < 3:]):
        exact[first] = [place[axis].min() for place in places]
        exact[last] = [place[axis].max() for place in places]
        close["centroid_" + name] = [place[axis].mean() for place in places]
    for name in () if image is None else ("sum", "mean", "min", "max"):
        close["intensity_" + name] = [getattr(image[labels == number].astype(float), name)()
                                      for number in numbers]
    assert_array_equal(sorted(table), sorted([*exact, *close]))
    assert_array_equal(table["value"].dtype.str, array.dtype.newbyteorder("=").str)
    for name, column in exact.items():
        assert_array_equal(table[name], column, name)
    for name, column in close.items():
        assert_allclose(table[name], column, rtol=1e-12, err_msg=name)
