"""label and regions against SciPy and scikit-image, on seeded random arrays."""
import itertools
import unittest

import numpy as np
from numpy.testing import assert_array_equal
from scipy import ndimage

import floodbench
from arrays import CONNECTIVITIES, TYPES, assert_table, filtered, layouts, random_array, reference

SHAPES = [(1, 1), (1, 70), (70, 1), (2, 3), (33, 64), (40, 131)]


def few_values(random, dtype, shape):
    """Values that differ only in their highest or their lowest byte, and the extremes."""
    limits = np.iinfo(dtype)
    values = [0, 0, 1, 1, limits.max, limits.max - 1, limits.min, limits.max // 2 + 1]
    return np.array(values, dtype)[random.integers(0, len(values), shape)]


class Labelling(unittest.TestCase):
    def setUp(self):
        self.random = np.random.default_rng(15)

    def assert_labels(self, result, expected):
        self.assertEqual(result[0].dtype, np.int32)
        assert_array_equal(result[0], expected)
        self.assertIs(type(result[1]), int)
        self.assertEqual(result[1], expected.max(initial=0))

    def test_masks_as_scipy_labels_them(self):
        for shape, density, connectivity in itertools.product(SHAPES, (0, 0.3, 0.6, 1), (4, 8)):
            mask = self.random.random(shape) < density
            structure = ndimage.generate_binary_structure(2, connectivity // 4)
            self.assert_labels(floodbench.label(mask, connectivity),
                               ndimage.label(mask, structure)[0])

    def test_a_grid_large_enough_for_threads(self):
        mask = self.random.random((1800, 1800)) < 0.55
        expected = ndimage.label(mask)[0]
        for threads in 1, 2, None:
            self.assert_labels(floodbench.label(mask, threads=threads), expected)
            assert_array_equal(floodbench.regions(mask, threads=threads)["area"],
                               np.bincount(expected.ravel())[1:])

    def test_every_type_in_every_layout(self):
        for dtype, shape, connectivity in itertools.product(TYPES, SHAPES, (4, 8)):
            array = few_values(self.random, dtype, shape)
            expected = reference(array, connectivity)
            for name, laid_out in layouts(array):
                with self.subTest(dtype=dtype, shape=shape, layout=name):
                    laid_out.flags.writeable = False
                    self.assert_labels(floodbench.label(laid_out, connectivity), expected)

    def test_statistics_of_every_type(self):
        for dtype, connectivity in itertools.product(["?", *TYPES], (4, 8)):
            array = few_values(self.random, "u1" if dtype == "?" else dtype, (9, 14)).astype(dtype)
            with self.subTest(dtype=dtype):
                assert_table(floodbench.regions(array, connectivity), array,
                             reference(array, connectivity))

    def test_broadcast_arrays_and_lists(self):
        for array in np.broadcast_to([1, 0, 2], (4, 3)), np.broadcast_to([[1], [0], [2]], (3, 4)):
            self.assert_labels(floodbench.label(array), reference(array))
            self.assert_labels(floodbench.label(array.tolist()), reference(array))

    def test_every_nonzero_byte_of_a_bool_is_true(self):
        self.assert_labels(floodbench.label(np.uint8([[1, 2, 255, 0, 7]]).view(bool)),
                           np.array([[1, 1, 1, 0, 2]]))
        for at in np.ndindex(2, 3, 70):
            volume = np.ones((2, 3, 71), np.uint8)
            volume[at] = 2
            for mask in volume.view(bool), volume.view(bool)[..., :70]:
                self.assertEqual(floodbench.label(mask)[1], 1)

    def test_no_regions(self):
        for shape in (0,), (0, 0), (0, 4), (4, 0), (2, 2), (2, 0, 3), (2, 2, 2):
            array = np.zeros(shape, np.int16)
            self.assert_labels(floodbench.label(array), array)
            self.assert_labels(floodbench.label(array.astype(float)), array)
            self.assertEqual({column.shape for column in floodbench.regions(array).values()},
                             {(0,)})

    def test_filters(self):
        array = self.random.integers(0, 3, (15, 20))
        whole = reference(array)
        for min_area, largest in itertools.product((0, 2, 5, 2**32, 2**70), (None, 1, 9, 2**32)):
            expected = filtered(whole, min_area, largest)
            self.assert_labels(floodbench.label(array, min_area=min_area, largest=largest),
                               expected)
            assert_table(floodbench.regions(array, min_area=min_area, largest=largest), array,
                         expected)

    def test_out_in_every_layout(self):
        array = self.random.integers(0, 3, (9, 12))
        for dtype in "<i4", ">i4":
            for name, out in layouts(np.full(array.shape, -1, dtype)):
                self.assertIs(floodbench.label(array, out=out)[0], out)
                assert_array_equal(out, reference(array), name)
                assert_table(floodbench.regions(array, 8, out=out), array, reference(array, 8))
                assert_array_equal(out, reference(array, 8), name)

    def test_out_is_written_only_inside_its_window(self):
        array = self.random.integers(0, 3, (9, 70))
        frame = np.full((11, 72), -1, np.int32)
        floodbench.label(array, out=frame[1:-1, 1:-1])
        assert_array_equal(frame, np.pad(reference(array), 1, constant_values=-1))

    def test_out_may_be_the_array(self):
        array = self.random.integers(0, 3, (30, 70), np.int32)
        expected = reference(array)
        self.assert_labels(floodbench.label(array, out=array), expected)

    def test_random_arrays_of_each_dimension(self):
        for ndim in (1, 2, 3, 3, 3) * 300:
            array = random_array(self.random, ndim)
            connectivity = self.random.choice(CONNECTIVITIES[ndim])
            laid_out = np.asarray(array, order=self.random.choice(["C", "F"]))
            self.assert_labels(floodbench.label(laid_out, connectivity),
                               reference(array, connectivity))

    def test_filters_together_in_each_dimension_and_order(self):
        for ndim, order in itertools.product((1, 2, 3) * 20, "CF"):
            array = np.asarray(random_array(self.random, ndim, 6), order=order)
            filters = {"min_area": self.random.integers(3), "largest": self.random.integers(1, 9),
                       "clear_border": self.random.random() < 0.5}
            expected = filtered(reference(array), **filters)
            self.assert_labels(floodbench.label(array, **filters), expected)
            assert_table(floodbench.regions(array, **filters), array, expected)

    def test_volumes_and_their_out_in_every_layout(self):
        for shape in (3, 4, 5), (1, 4, 5), (3, 1, 5), (3, 4, 1), (7,):
            array = self.random.integers(0, 3, shape, np.int16)
            expected = reference(array)
            for (name, laid_out), (out_name, out) in itertools.product(
                    layouts(array), layouts(np.zeros(shape, np.int32))):
                out[...] = -1
                floodbench.label(laid_out, out=out)
                assert_array_equal(out, expected, f"{name} into {out_name}")

    def test_a_row_past_the_limit_of_a_side(self):
        row = self.random.integers(0, 3, 2100, np.uint8).repeat(1001)
        expected, out = reference(row), np.empty(len(row), np.int32)
        self.assert_labels(floodbench.label(row, out=out), expected)
        filters = {"largest": 3, "clear_border": True}
        assert_table(floodbench.regions(row, **filters, intensity=expected, out=out), row,
                     filtered(expected, **filters), expected)
        assert_array_equal(out, filtered(expected, **filters))
        assert_table(floodbench.measure(row), row, row)
        assert_array_equal(floodbench.fill_holes(row), ndimage.binary_fill_holes(row))
        self.assertEqual(floodbench.flood(np.zeros(len(row)), 5).sum(), len(row))

    def test_whole_floats(self):
        for dtype, values in (("f2", [1, 2]), ("f4", [-1, 255]), (">f8", [256, 70000]),
                              ("f8", [-2.0**63, 2.0**62]), ("f4", [2.0**63, 1]), ("g", [1, 257])):
            array = np.array([0, -0.0, *values], dtype)[self.random.integers(0, 4, (5, 6))]
            self.assert_labels(floodbench.label(array), reference(array))
            assert_table(floodbench.regions(array), array, reference(array))

    def test_background(self):
        for dtype, background in itertools.product(["?", "f4", *TYPES], (1, 2, -1, 257, 2**70)):
            array = self.random.integers(-2, 3, (3, 4, 5)).astype(dtype)
            expected = reference(array.astype(object), background=background)
            with self.subTest(dtype=dtype, background=background):
                self.assert_labels(floodbench.label(array, background=background), expected)
                assert_table(floodbench.regions(array, background=background), array, expected)
        for one in True, 1.0, np.True_, np.float32(1), np.uint8(1):
            self.assertEqual(floodbench.label([0, 1, 0, 0], background=one)[1], 2)

    def test_errors_name_their_cause(self):
        grid = np.ones((2, 3), bool)
        for error, cause, array, options in (
                (TypeError, "found 0.5 among the float64", [[1, 0.5]], {}),
                (TypeError, "found nan", [[1, np.nan]], {}),
                (TypeError, "found -inf", [[1, -np.inf]], {}),
                (TypeError, "found 1e.30", [[1, 1e30]], {}),
                (TypeError, "complex", [[1j]], {}),
                (TypeError, "object", None, {}),
                (TypeError, "mask", np.ma.masked_equal([[1, 2]], 2), {}),
                (ValueError, "3 dimensions", np.ones((2, 2, 2, 3), int), {}),
                (ValueError, "3 dimensions", 1, {}),
                (ValueError, "6 .* 18 .* 26 .* 3-D", [grid], {"connectivity": 8}),
                (ValueError, "4 .* or 8 .* 2-D", grid, {"connectivity": 26}),
                (ValueError, "background", grid, {"background": 0.5}),
                (TypeError, "background", grid, {"background": None}),
                (ValueError, "limit", np.broadcast_to(1, (1, 1_000_001)), {}),
                (ValueError, "limit", np.broadcast_to(1, (10**6, 10**6)), {}),
                (ValueError, "4 .* or 8", grid, {"connectivity": 2}),
                (ValueError, "4 .* or 8", grid, {"connectivity": 2**32 + 4}),
                (TypeError, "connectivity", grid, {"connectivity": 4.0}),
                (ValueError, "threads", grid, {"threads": 0}),
                (ValueError, "threads", grid, {"threads": 2**32 + 1}),
                (ValueError, "min_area", grid, {"min_area": -1}),
                (TypeError, "min_area", grid, {"min_area": 1.5}),
                (ValueError, "largest", grid, {"largest": 0}),
                (TypeError, "int32, not int64", grid, {"out": np.empty((2, 3), np.int64)}),
                (TypeError, "int32, not list", grid, {"out": []}),
                (ValueError, "shape", grid, {"out": np.empty((3, 2), np.int32)}),
                (ValueError, "read-only", grid, {"out": np.broadcast_to(np.int32(0), (2, 3))})):
            for function in floodbench.label, floodbench.regions:
                with self.subTest(cause), self.assertRaisesRegex(error, cause):
                    function(array, **options)
