"""Dask arrays give the answers of the whole array, also on a cluster of local processes."""
import itertools
import subprocess
import sys
import tempfile
import unittest
import weakref
from pathlib import Path
from unittest import mock

import dask
import dask.array as da
import numpy as np
from distributed import Client, LocalCluster
from numpy.testing import assert_array_equal
from scipy import ndimage

import floodbench
from arrays import CONNECTIVITIES, assert_table, filtered, random_array, reference
from floodbench import _dask


def randomly_chunked(random, array):
    """Uneven chunks, some of one cell and some empty."""
    cuts = (np.sort(random.integers(0, side + 1, random.integers(3))) for side in array.shape)
    chunks = tuple(tuple(np.diff([0, *at, side]).tolist()) for at, side in zip(cuts, array.shape))
    lazy = da.from_array(array, chunks)
    return lazy.map_blocks(np.asfortranarray) if random.random() < 0.3 else lazy


def read_again():
    return mock.patch.object(_dask, "MOST_HELD_BYTES", 0)


class ChunkedCase(unittest.TestCase):
    def assert_same_regions(self, result, expected):
        """Returns the labels."""
        labels, count = dask.compute(*result)
        self.assertEqual((labels.dtype, count), (result[0].dtype, expected.max(initial=0)))
        renamed = np.zeros(count + 1, int)
        renamed[labels] = expected
        assert_array_equal(np.sort(renamed), np.arange(count + 1))
        assert_array_equal(renamed[labels], expected)
        self.assertEqual(renamed[0], 0)
        return labels


class Chunks(ChunkedCase):
    def setUp(self):
        self.random = np.random.default_rng(9)
        self.addCleanup(dask.config.set(scheduler="synchronous").__exit__, None, None, None)

    def cases(self, count):
        for ndim in (1, 2, 3, 3) * count:
            array = random_array(self.random, ndim, 7)
            yield (array, randomly_chunked(self.random, array),
                   self.random.choice(CONNECTIVITIES[ndim]))

    def test_random_arrays(self):
        for array, lazy, connectivity in self.cases(25):
            background = self.random.choice([0, 0, 1, -1])
            self.assert_same_regions(floodbench.label(lazy, connectivity, background=background),
                                     reference(array, connectivity, background))

    def test_contacts_across_each_face_edge_and_corner(self):
        pairs = list(itertools.combinations(np.ndindex(2, 2, 2), 2))
        array = np.zeros((4, 4, 4 * len(pairs)), bool)
        for i, pair in enumerate(pairs):
            for cell in pair:
                array[1 + cell[0], 1 + cell[1], 4 * i + 1 + cell[2]] = True
        lazy = da.from_array(array, (2, 2, (2, *[4] * (len(pairs) - 1), 2)))
        for connectivity, joined in (6, 12), (18, 24), (26, 28):
            self.assertEqual(int(floodbench.label(lazy, connectivity)[1]), 2 * 28 - joined)

    def test_filters_and_tables(self):
        for array, lazy, connectivity in self.cases(12):
            filters = {"min_area": self.random.integers(4),
                       "largest": self.random.choice([None, 1, 3]),
                       "clear_border": self.random.random() < 0.3}
            labels = self.assert_same_regions(floodbench.label(lazy, connectivity, **filters),
                                              filtered(reference(array, connectivity), **filters))
            image = self.random.random(array.shape)
            table = floodbench.regions(lazy, connectivity, **filters,
                                       intensity=randomly_chunked(self.random, image))
            assert_table(table, array, labels, image)

    def test_measure_and_the_fills(self):
        for array, lazy, connectivity in self.cases(3):
            image, seed = self.random.random(array.shape), (-1,) * array.ndim
            assert_table(floodbench.measure(lazy, image), array, array, image)
            for call, more in ((floodbench.fill_holes, ()), (floodbench.clear_border, ()),
                               (floodbench.flood, (seed,))):
                result = call(lazy, *more, connectivity)
                self.assertIsInstance(result, da.Array)
                assert_array_equal(result.compute(), call(array, *more, connectivity))

    def test_floats_whose_chunks_need_different_types(self):
        array = np.array([[1, 1, 1, 257, 257, 257, 257, -7e9]])
        labels = self.assert_same_regions(floodbench.label(da.from_array(array, 2)),
                                          reference(array))
        assert_table(floodbench.regions(da.from_array(array, 2)), array, labels)

    def test_labels_have_64_bits_where_32_may_not_do(self):
        for layers, dtype in (2047, np.int32), (2048, np.int64):
            huge = da.zeros((layers, 1024, 1024), dtype=bool, chunks=512)
            self.assertEqual(floodbench.label(huge)[0].dtype, dtype)
        with mock.patch.object(_dask, "MOST_NARROW_LABELS", 0):
            for array, lazy, _ in self.cases(2):
                labels = self.assert_same_regions(floodbench.label(lazy), reference(array))
                self.assertEqual(labels.dtype, np.int64)
        renamed = np.empty(40, np.int64)
        floodbench._core.rename(np.int32([1] * 39 + [0]), np.int64([0, 2**40]), renamed)
        assert_array_equal(renamed, [2**40] * 39 + [0])

    def test_a_large_array_is_not_held_between_the_passes(self):
        chunks, held = [], []

        def make_chunk():
            held.append(sum(chunk() is not None for chunk in chunks))
            chunk = np.ones((4, 4), bool)
            chunks.append(weakref.ref(chunk))
            return chunk

        lazy = da.map_blocks(make_chunk, chunks=((4,) * 8,) * 2, meta=np.empty((0, 0), bool))
        with read_again():
            self.assertEqual(floodbench.label(lazy)[0].sum().compute(), 32 * 32)
        self.assertEqual(len(held), 2 * 64)
        self.assertLess(max(held), 8)

    def test_an_array_that_changes_between_the_passes_is_refused(self):
        lazy = da.zeros((8, 8), chunks=4).map_blocks(
            lambda chunk: self.random.random(chunk.shape) < 0.5, dtype=bool)
        with read_again(), self.assertRaisesRegex(ValueError, "changed between two readings"):
            floodbench.label(lazy)[0].compute()

    def test_no_regions(self):
        for shape in (0,), (3, 0), (4, 4, 4):
            array, lazy = np.zeros(shape, bool), da.zeros(shape, dtype=bool, chunks=2)
            self.assert_same_regions(floodbench.label(lazy), array.astype(int))
            assert_table(floodbench.regions(lazy, intensity=array), array, array, array)
            assert_table(floodbench.measure(lazy), array, array)

    def test_errors_name_their_cause(self):
        lazy = da.ones((4, 4), chunks=2)
        for error, cause, array, options in (
                (TypeError, "takes no out", lazy, {"out": np.empty((4, 4), np.int32)}),
                (ValueError, "compute_chunk_sizes", lazy[lazy > 0], {}),
                (ValueError, "rechunk", da.ones((2048,) * 3, chunks=-1), {}),
                (ValueError, "declares", lazy.map_blocks(lambda chunk: chunk[1:]), {}),
                (TypeError, "mask", da.ma.masked_equal(lazy, 1), {}),
                (TypeError, "found 0.5", lazy / 2, {})):
            with self.subTest(cause), self.assertRaisesRegex(error, cause):
                floodbench.regions(array, **options)

    def test_dask_is_optional(self):
        subprocess.run([sys.executable, "-c", "import sys; sys.modules['dask'] = None\n"
                        "import floodbench; floodbench.regions([[1]])"], check=True)


class Cluster(ChunkedCase):
    def test_from_zarr_and_mapped_files_into_zarr(self):
        array = ndimage.uniform_filter(np.random.default_rng(10).random((20, 30, 40)), 3) > 0.55
        expected = reference(array, 26)
        with (tempfile.TemporaryDirectory() as folder,
              LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1",
                           dashboard_address=None, local_directory=folder) as cluster,
              Client(cluster), read_again()):
            stored, stack, result = (str(Path(folder, name)) for name in ("in", "stack", "out"))
            da.from_array(array, (10, 16, 20)).to_zarr(stored)
            da.to_npy_stack(stack, da.from_array(array, 7))
            for lazy in (da.from_zarr(stored), da.from_npy_stack(stack, mmap_mode="r"),
                         da.from_zarr(stored).persist()):
                labels = self.assert_same_regions(floodbench.label(lazy, 26), expected)
                assert_table(floodbench.regions(lazy, 26), array, labels)
            floodbench.label(da.from_zarr(stored), 26)[0].to_zarr(result)
            assert_array_equal(da.from_zarr(result).compute(), labels)
