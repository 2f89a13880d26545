"""measure, intensity, fill_holes, flood and clear_border, on seeded random arrays."""
import itertools
import unittest

import numpy as np
from numpy.testing import assert_array_equal
from scipy import ndimage

import floodbench
from arrays import (CONNECTIVITIES, TYPES, assert_table, filtered, layouts, random_array,
                    reference, steps_of)


def cases(seed, count):
    """Arrays in C and Fortran order, each with a connectivity."""
    random = np.random.default_rng(seed)
    for ndim, order in itertools.product((1, 2, 3) * count, "CF"):
        array = np.asarray(random_array(random, ndim), order=order)
        yield random, array, random.choice(CONNECTIVITIES[ndim])


class Measuring(unittest.TestCase):
    def test_an_instance_in_two_pieces_is_one_row(self):
        for random, labels, _ in cases(1, 15):
            image = random.random(labels.shape)
            assert_table(floodbench.measure(labels), labels, labels)
            assert_table(floodbench.measure(labels, image), labels, labels, image)

    def test_sparse_and_negative_values_rise(self):
        random = np.random.default_rng(2)
        for dtype in *TYPES, "f8":
            limits = np.iinfo("i4" if dtype == "f8" else dtype)
            values = np.array([limits.max, 0, limits.min, 7, limits.max // 2 + 1], dtype)
            labels, image = values[random.integers(0, 5, (4, 9))], random.random((4, 9))
            for background in 0, 7:
                assert_table(floodbench.measure(labels, image, background=background), labels,
                             labels, image, background)

    def test_intensity_of_every_type_in_every_layout(self):
        random = np.random.default_rng(3)
        array = random.integers(0, 2, (2, 3, 4))
        labels = reference(array)
        for dtype, order in itertools.product(["?", "f2", "f4", ">f8", "g", *TYPES], "CF"):
            for _, image in layouts(random.integers(-99, 99, array.shape).astype(dtype)):
                assert_table(floodbench.regions(np.asarray(array, order=order), intensity=image),
                             array, labels, image)

    def test_intensity_with_a_filter_and_an_out_that_is_the_image(self):
        random = np.random.default_rng(4)
        array, image = random.integers(0, 2, (9, 9)), random.integers(0, 99, (9, 9), np.int32)
        out, labels = image.copy(), filtered(reference(array), 2)
        assert_table(floodbench.regions(array, min_area=2, intensity=out, out=out), array, labels,
                     image)
        assert_array_equal(out, labels)

    def test_nan_spoils_only_its_own_region(self):
        table = floodbench.regions([1, 1, 0, 1], intensity=[2, np.nan, np.nan, 3])
        for name in "sum", "min", "max", "mean":
            assert_array_equal(table["intensity_" + name], [np.nan, 3])


class Fills(unittest.TestCase):
    def test_holes_as_scipy_fills_them(self):
        for _, array, connectivity in cases(5, 80):
            structure = ndimage.generate_binary_structure(array.ndim,
                                                          steps_of(connectivity, array.ndim))
            expected = ndimage.binary_fill_holes(array != 0, structure)
            assert_array_equal(floodbench.fill_holes(array, connectivity), expected)
            assert_array_equal(floodbench.fill_holes(array / 7, connectivity), expected)

    def test_flood_from_any_cell(self):
        for random, array, connectivity in cases(6, 80):
            seed = tuple(random.integers(-side, side) for side in array.shape)
            labels = reference(array == array[seed], connectivity)
            for cells in array, np.where(array == 1, np.nan, array / 7):
                assert_array_equal(floodbench.flood(cells, seed, connectivity),
                                   labels == labels[seed])

    def test_clear_border_keeps_values_and_type(self):
        for random, array, connectivity in cases(7, 40):
            background = random.integers(2)
            inner = filtered(reference(array, connectivity, background), clear_border=True)
            cleared = floodbench.clear_border(array, connectivity, background=background)
            assert_array_equal(cleared, np.where(inner, array, background))
            self.assertEqual(cleared.dtype, array.dtype.newbyteorder("="))

    def test_every_layout(self):
        array = np.pad(np.pad(np.zeros((1, 2, 3), np.int16), 1, constant_values=5), 1)
        for name, cells in layouts(array):
            self.assertEqual(floodbench.fill_holes(cells).sum(), 3 * 4 * 5, name)
            self.assertEqual(floodbench.flood(cells, (2, 3, 4)).sum(), 1 * 2 * 3, name)

    def test_empty_arrays(self):
        for shape in (0,), (3, 0), (0, 2, 2):
            empty = np.zeros(shape, bool)
            self.assertEqual(floodbench.fill_holes(empty).shape, shape)
            self.assertEqual(floodbench.clear_border(empty).shape, shape)
            assert_table(floodbench.measure(empty, empty), empty, empty, empty)

    def test_errors_name_their_cause(self):
        grid = np.ones((2, 3), np.uint8)
        for error, cause, call in (
                (ValueError, "each axis", lambda: floodbench.flood(grid, (0, 0, 0))),
                (ValueError, r"seed\[1\] .* to 2, not 3", lambda: floodbench.flood(grid, (0, 3))),
                (TypeError, r"seed\[0\]", lambda: floodbench.flood(grid, (0.5, 0))),
                (ValueError, "no cell", lambda: floodbench.flood(grid[:0], (0, 0))),
                (ValueError, "4 .* or 8", lambda: floodbench.fill_holes(grid, 1)),
                (ValueError, "hold", lambda: floodbench.clear_border(grid, background=-1)),
                (ValueError, "intensity .* shape", lambda: floodbench.measure(grid, grid.T)),
                (TypeError, "intensity", lambda: floodbench.regions(grid, intensity=grid * 1j))):
            with self.subTest(cause), self.assertRaisesRegex(error, cause):
                call()
