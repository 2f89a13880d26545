"""ward, walls and swans against their rules, worked out with SciPy and scikit-image."""
import io
import unittest

import numpy as np
from numpy.testing import assert_array_equal
from scipy import ndimage
from skimage import measure

import floodbench

MOVES = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def neighbours(cell, shape):
    """The cell after each move that stays on the grid."""
    moved = {move: (cell[0] + down, cell[1] + right) for move, (down, right) in MOVES.items()}
    return {move: (row, col) for move, (row, col) in moved.items()
            if 0 <= row < shape[0] and 0 <= col < shape[1]}


def spellings(codes):
    """A grid of characters in each form that it may take."""
    rows = ["".join(map(chr, row)) for row in codes]
    lines = io.StringIO("\n".join(rows)).readlines()
    saved = "\ufeff" + " \r\n".join(rows) + "\r\n\r\n"
    return [rows, [row.encode() for row in rows], [list(row) for row in rows],
            lines, [row + "\n" for row in rows], np.array(lines), [list(line) for line in lines],
            io.StringIO(saved), io.BytesIO(saved.encode()).readlines(), saved.split("\n"),
            np.array([list(row) for row in rows], order="F"), np.array(rows, object),
            np.array(rows, ">U"), codes.astype(np.uint8), np.asfortranarray(codes, ">i2")]


class Problems(unittest.TestCase):
    def setUp(self):
        self.random = np.random.default_rng(15)
        self.shapes = [(1, 2), (9, 1), (7, 11), (20, 70)]

    def test_ward(self):
        for shape in self.shapes:
            grid = self.random.integers(0, 3, shape)
            regions = measure.label(grid + 1, connectivity=1)
            start = cell = tuple(self.random.integers(shape))
            trip, visible = "", np.zeros(shape, bool)
            for _ in range(40):
                steps = {"W": cell, **neighbours(cell, shape)}
                trip += self.random.choice(list(steps))
                cell = steps[trip[-1]]
                visible |= (regions == regions[cell]) & (trip[-1] == "W")
            for near in cell, *neighbours(cell, shape).values():
                visible[near] = True
            for form in grid, grid - 1, grid * 256, grid << 40, *spellings(grid + ord("a")):
                answer = floodbench.ward(form, start, trip)
                self.assertEqual(answer.dtype, bool)
                assert_array_equal(answer, visible)

    def test_ward_without_steps(self):
        assert_array_equal(floodbench.ward(["aaa"], (0, 0), b""), [[True, True, False]])

    def test_a_trip_as_it_is_read_from_a_file(self):
        assert_array_equal(floodbench.ward(["aabb\n"], (0, 0), "RR\r\nR\n"), [[0, 0, 1, 1]])

    def test_walls(self):
        for shape in self.shapes:
            grid = self.random.random(shape) < 0.45
            regions = ndimage.label(~grid)[0]
            areas = np.bincount(regions.ravel())
            expected = np.zeros(shape, np.uint8)
            for cell in zip(*grid.nonzero()):
                beside = {regions[near] for near in neighbours(cell, shape).values()} - {0}
                expected[cell] = (1 + sum(areas[region] for region in beside)) % 10
            for form in (grid, grid.astype(">i4"), grid * 2, grid * -256, np.asfortranarray(grid),
                         *spellings(grid + ord("0"))):
                assert_array_equal(floodbench.walls(form), expected)

    def test_swans(self):
        for shape in self.shapes:
            ice = self.random.random(shape) < 0.93
            first, second = (0, 0), (shape[0] - 1, shape[1] - 1)
            codes = np.where(ice, ord("X"), ord("."))
            codes[first] = codes[second] = ord("L")
            water, day = codes != ord("X"), 0
            while (ponds := ndimage.label(water)[0])[first] != ponds[second]:
                water, day = ndimage.binary_dilation(water), day + 1
            for form in spellings(codes):
                self.assertEqual(floodbench.swans(form), day)
            for form in ice, np.asfortranarray(ice * 256):
                self.assertEqual(floodbench.swans(form, [first, second]), day)

    def test_errors_name_their_cause(self):
        ward, walls, swans = floodbench.ward, floodbench.walls, floodbench.swans
        for error, cause, function, *arguments in (
                (ValueError, r"'R' as step 1, from \(0, 1\) off", ward, ["ab"], (0, 0), "RR"),
                (ValueError, r"'U' as step 0, from \(0, 0\) off", ward, ["ab"], (0, 0), "U"),
                (ValueError, "'x' as step 1", ward, ["ab"], (0, 0), "Wx"),
                (ValueError, r"' ' at \(0, 1\)", ward, ["a b", "b a"], (0, 0), ""),
                (ValueError, r"',' at \(0, 1\)", ward, ["a,b", "b,a"], (0, 0), ""),
                (ValueError, "size line", ward, ["1 3\n", "aab\n"], (0, 0), ""),
                (ValueError, r"'\\n' at \(0, 2\)", ward, ["ab\nba"], (0, 0), ""),
                (ValueError, "line ends", walls, [[48, 49, 10]]),
                (ValueError, "expected U, D, L, R or W", ward, ["ab"], (0, 0), "r"),
                (TypeError, "trip", ward, ["ab"], (0, 0), None),
                (ValueError, "start's row", ward, ["ab"], (-1, 0), ""),
                (ValueError, "start's column", ward, ["ab"], (0, 2**32), ""),
                (ValueError, "start must be", ward, ["ab"], (0,), ""),
                (ValueError, "257 different", ward, [range(257)], (0, 0), ""),
                (ValueError, "one length", walls, ["01", "0"]),
                (ValueError, "one character", walls, [["01", "10"]]),
                (ValueError, "one string", walls, "01\n10"),
                (ValueError, r"'2' at \(1, 0\)", walls, ["01", "20"]),
                (ValueError, "one cell", walls, np.zeros((0, 2), bool)),
                (TypeError, "float64", walls, [[0.5]]),
                (ValueError, "found 3 swans", swans, ["LLL"]),
                (ValueError, "'x'", swans, ["LxL"]),
                (ValueError, "needs positions", swans, [[0, 1, 0]]),
                (ValueError, "takes no positions", swans, ["..."], [(0, 0), (0, 1)]),
                (ValueError, "found 1 positions", swans, [[0, 1]], [(0, 0)]),
                (ValueError, "found 1 swans", swans, [[0, 1]], [(0, 0), (0, 0)])):
            with self.subTest(cause), self.assertRaisesRegex(error, cause):
                function(*arguments)
