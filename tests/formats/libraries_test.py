"""Files written by NumPy, Pillow, tifffile and pandas get the labels that scikit-image gives."""
import csv
import gzip
import itertools
import pathlib
import struct
import unittest

import numpy as np
import pandas
import tifffile
from PIL import Image
from skimage import measure

from command import CommandTest, regions_of, write

RANDOM = np.random.default_rng(1)
SHAPE = (37, 53)
CHOICES = RANDOM.integers(0, 6, SHAPE)
MASK = CHOICES > 2


def values_of(dtype):
    """The extremes, and values that are equal if they are cut short."""
    dtype = np.dtype(dtype)
    if dtype.kind == "b":
        return MASK
    if dtype.kind == "f":
        return np.array([0, -0.0, 1, 257, -1, 2048], dtype)[CHOICES]
    limits = np.iinfo(dtype)
    return np.array([0, 1, limits.max // 2 + 2, limits.max, limits.max - 1, limits.min],
                    dtype)[CHOICES]


def colours_of(dtype):
    top = np.iinfo(dtype).max
    colours = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [top, top, top], [top, top, top - 1]]
    return np.array(colours, dtype)[CHOICES]


class NumPy(CommandTest):
    def test_every_type_in_each_order(self):
        types = ["?"] + [order + code for order in "<>"
                         for code in "u1 u2 u4 u8 i1 i2 i4 i8 f2 f4 f8".split()]
        for dtype, order in itertools.product(types, "CF"):
            array = np.array(values_of(dtype), order=order)
            np.save("array.npy", array)
            self.expect_labels(regions_of(array), "array.npy")
            self.expect_labels(regions_of(array != 0), "array.npy", "--nonzero")

    def test_sides_of_one_are_dropped(self):
        for axes, order in itertools.product([0, 1, 2, (0, 3)], "CF"):
            np.save("array.npy", np.array(np.expand_dims(CHOICES, axes), order=order))
            self.expect_labels(regions_of(CHOICES), "array.npy")

    def test_later_versions(self):
        for version in (2, 0), (3, 0):
            with open("array.npy", "wb") as file:
                np.lib.format.write_array(file, CHOICES, version)
            self.expect_labels(regions_of(CHOICES), "array.npy")

    def test_savetxt(self):
        array = np.array([0, 1, 255, -1, 70000, 2**32 - 1])[CHOICES]
        for form, delimiter, header in itertools.product(
                ["%.18e", "%d", "%.1f", "%12d"], [" ", ",", "\t", ";", ", "], ["", "two\nlines"]):
            np.savetxt("table.txt", array, form, delimiter, header=header, footer=header)
            self.expect_labels(regions_of(array), "table.txt")
        np.savetxt("table.txt.gz", array)
        self.expect_labels(regions_of(array), "table.txt.gz")

    def test_what_is_no_grid(self):
        for array, cause in [(np.ones((2, 3, 4, 5)), "a 4D array of shape '(2, 3, 4, 5)'"),
                             (np.array([[1, 0.5]]), "fractional number 0.5 in row 1, column 2"),
                             (np.array([[1], [np.inf]]), "inf in row 2, column 1"),
                             (np.ones((2, 2), complex), "an array of '<c16'"),
                             (np.ones((2, 2), object), "pickled objects"),
                             (np.ones((2, 2), "i4,f4"), "records"),
                             (np.ones((0, 2)), "the size 0x2")]:
            np.save("array.npy", array)
            self.expect_refusal("array.npy", cause)
        np.savez("arrays.npz", MASK)
        self.expect_refusal("arrays.npz", ".npz")
        np.savetxt("table.txt", [[0, 1], [0.25, 1]])
        self.expect_refusal("table.txt", "found the fractional number")


class Pandas(CommandTest):
    def test_headers_and_indexes(self):
        for dtype, separator, quoting in itertools.product(
                [bool, np.int32, float], ",;\t", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL]):
            array = values_of(dtype)
            for header, index in itertools.product([True, False], repeat=2):
                with self.subTest(dtype=dtype, separator=separator, header=header, index=index):
                    pandas.DataFrame(array).to_csv("frame.csv", sep=separator, quoting=quoting,
                                                   header=header, index=index)
                    self.expect_labels(regions_of(array), "frame.csv")

    def test_named_columns_and_rows(self):
        frame = pandas.DataFrame(CHOICES).add_prefix("column ")
        frame.to_csv("frame.csv", index=False)
        self.expect_labels(regions_of(CHOICES), "frame.csv")
        frame.rename(index="row {}".format).to_csv("frame.csv", encoding="utf-8-sig")
        self.expect_labels(regions_of(CHOICES), "frame.csv")

    def test_a_missing_value(self):
        pandas.DataFrame([[1, 2, 3], [4, None, 6]]).to_csv("frame.csv")
        self.expect_refusal("frame.csv", "3:5: found an empty field")


class Pillow(CommandTest):
    def test_masks(self):
        for ending, mode in itertools.product(["png", "tif", "bmp", "gif", "pnm"],
                                              ["1", "L", "P", "RGB"]):
            if (ending, mode) != ("pnm", "P"):
                Image.fromarray(MASK).convert("L").convert(mode).save(f"{mode}.{ending}")
                self.expect_labels(regions_of(MASK), f"{mode}.{ending}")
                self.expect_labels(regions_of(~MASK), f"{mode}.{ending}", "--invert")

    def test_values(self):
        for ending in "png", "tif", "bmp", "gif", "pnm":
            for pixels in CHOICES.astype(np.uint8), colours_of(np.uint8):
                Image.fromarray(pixels).save(f"values.{ending}")
                self.expect_labels(regions_of(CHOICES), f"values.{ending}", "--values")
        for ending, dtype in ("png", "u2"), ("tif", "u2"), ("tif", "i4"), ("tif", "f4"):
            Image.fromarray(values_of(dtype)).save(f"{dtype}.{ending}")
            self.expect_labels(regions_of(values_of(dtype)), f"{dtype}.{ending}", "--values")

    def test_palette_indexes_of_one_colour_stay_apart(self):
        image = Image.fromarray(CHOICES.astype(np.uint8), "P")
        image.putpalette([200] * 18)
        for name in "palette.png", "palette.tif":
            image.save(name)
            self.expect_labels(regions_of(CHOICES), name, "--values")

    def test_transparent_pixels_are_background(self):
        image = Image.fromarray(np.dstack([CHOICES + 1] * 3 + [MASK * 255]).astype(np.uint8))
        for name in "alpha.png", "alpha.tif":
            image.save(name)
            self.expect_labels(regions_of(CHOICES * MASK), name, "--values")
        for name in "key.png", "key.gif":
            Image.fromarray(np.where(MASK, CHOICES, 9).astype(np.uint8)).save(name, transparency=9)
            self.expect_labels(regions_of(CHOICES * MASK), name, "--values")

    def test_tiff_compressions(self):
        for compression in "group3", "group4", "tiff_ccitt", "packbits", "tiff_lzw", "tiff_deflate":
            Image.fromarray(MASK).save("mask.tif", compression=compression)
            self.expect_labels(regions_of(MASK), "mask.tif")
        Image.fromarray(values_of("u2")).save("values.tif", compression="tiff_lzw")
        self.expect_labels(regions_of(values_of("u2")), "values.tif", "--values")

    def test_jpeg(self):
        for mode, progressive in itertools.product(["L", "RGB"], [False, True]):
            Image.fromarray(MASK).convert(mode).save("mask.jpg", progressive=progressive)
            self.expect_labels(regions_of(np.array(Image.open("mask.jpg").convert("L")) >= 128),
                               "mask.jpg", "--threshold", 128)

    def test_a_bmp_pixel_must_be_in_the_palette(self):
        def bitmap(bits, colours, row):
            palette = bytes([0, 0, 0, 0, 255, 255, 255, 0])[:4 * colours]
            header = struct.pack("<IiiHH16xI4x", 40, 3, 2, 1, bits, colours)
            start = 14 + len(header) + len(palette)
            return write("short.bmp", struct.pack("<2sI4xI", b"BM", start + 8, start) + header +
                         palette + bytes(4) + row)

        # The bits that pad a row are no pixels.
        for bits, colours, good, bad in [(8, 2, b"\1\0\1\xff", b"\1\0\2\0"),
                                         (4, 2, b"\x10\x1f\xff\xff", b"\x10\x20\0\0"),
                                         (1, 1, b"\x1f\xff\xff\xff", b"\x20\0\0\0")]:
            mask = np.array([[1, 0, 1], [0, 0, 0]]) * (colours - 1)
            self.expect_labels(regions_of(mask), bitmap(bits, colours, good))
            self.expect_refusal(bitmap(bits, colours, bad), "a pixel is not in the palette")

    def test_gzip_around_each(self):
        for ending in "png", "tif", "bmp", "gif", "pbm":
            Image.fromarray(MASK).save(f"mask.{ending}")
            packed = gzip.compress(pathlib.Path(f"mask.{ending}").read_bytes())
            self.expect_labels(regions_of(MASK), write("mask.gz", packed))

    def test_stacks_that_are_not_read(self):
        first, second = (Image.fromarray(mask).convert("L") for mask in (MASK, ~MASK))
        first.save("stack.mpo", save_all=True, append_images=[second])
        self.expect_refusal("stack.mpo", "a stack of images")


class Tifffile(CommandTest):
    LAYOUTS = [{}, {"rowsperstrip": 5, "compression": "zlib"}, {"tile": (16, 32)},
               {"tile": (32, 16), "compression": "zlib", "byteorder": ">"}, {"bigtiff": True}]

    def test_grey(self):
        types = "? u1 u2 u4 u8 i1 i2 i4 f4 f8".split()
        for dtype, layout in itertools.product(types, self.LAYOUTS):
            if dtype != "?" or "compression" not in layout:
                tifffile.imwrite("grey.tif", values_of(dtype), **layout)
                self.expect_labels(regions_of(values_of(dtype)), "grey.tif", "--values")

    def test_colour(self):
        for dtype, layout in itertools.product(["u1", "u2"], self.LAYOUTS):
            for planes, pixels in [("contig", colours_of(dtype)),
                                   ("separate", np.moveaxis(colours_of(dtype), 2, 0))]:
                tifffile.imwrite("rgb.tif", pixels, photometric="rgb", planarconfig=planes,
                                 software="a camera", metadata=None, **layout)
                self.expect_labels(regions_of(CHOICES), "rgb.tif", "--values")

    def test_min_is_white(self):
        for pixels in MASK, MASK * np.uint8(255):
            tifffile.imwrite("array.tif", pixels, photometric="miniswhite")
            self.expect_labels(regions_of(MASK), "array.tif")
            self.expect_labels(regions_of(~MASK), "array.tif", "--threshold", 128)
            for description, foreground in ("ImageJ=1.54f\n", MASK), ("a scan", ~MASK):
                tifffile.imwrite("other.tif", pixels, photometric="miniswhite", software=False,
                                 metadata=None, description=description)
                self.expect_labels(regions_of(foreground), "other.tif")
                self.expect_labels(regions_of(MASK), "other.tif", "--nonzero")

    def test_stacks_that_are_not_read(self):
        volume = np.zeros((5, 16, 16), np.uint8)
        for options, cause in [({"planarconfig": "contig"}, "16 channels to a pixel"),
                               ({"volumetric": True, "tile": (16, 16, 16)}, "slices to a page")]:
            tifffile.imwrite("stack.tif", volume, **options)
            self.expect_refusal("stack.tif", cause)


class Outputs(CommandTest):
    def test_label_maps_read_back(self):
        many = np.arange(300 * 250).reshape(300, 250)
        for array in [CHOICES, CHOICES[:, :1], CHOICES[:1], CHOICES[:, :2], CHOICES[:2, :2] * 0,
                      np.array([[1, 2], [2, 2]]), np.array([[1, 2], [0, 0]]), many]:
            np.save("array.npy", array)
            for name in "own.npy", "own.txt", "own.png", "own.tif", "own.tiff":
                with self.subTest(shape=array.shape, name=name):
                    self.succeed("solve", "label", "array.npy", "--labels", name)
                    self.expect_labels(regions_of(array), name)
            np.testing.assert_array_equal(tifffile.imread("own.tif"), regions_of(array))
            np.testing.assert_array_equal(Image.open("own.tif"), regions_of(array))

    def test_statistics_and_filters(self):
        for dtype, least, most in itertools.product(["i1", "u4", "i8", "u8"], [0, 3], [9, 9999]):
            array = values_of(dtype)
            np.save("array.npy", array)
            regions = [region for region in measure.regionprops(regions_of(array))
                       if region.area >= least]
            kept = sorted(sorted(regions, key=lambda region: -region.area)[:most],
                          key=lambda region: region.label)
            labels = np.zeros(SHAPE, int)
            for label, region in enumerate(kept, 1):
                labels[tuple(region.coords.T)] = label
            self.expect_labels(labels, "array.npy", "--min-area", least, "--largest", most,
                               "--stats", "stats.csv")
            table = pandas.read_csv("stats.csv")
            self.assertEqual(list(table.label), list(range(1, len(kept) + 1)))
            self.assertEqual(list(table.value), [array[tuple(each.coords[0])] for each in kept])
            np.testing.assert_array_equal(
                table[["area", "top", "left", "bottom", "right"]],
                [np.add((each.area, *each.bbox), (0, 1, 1, 0, 0)) for each in kept])
            np.testing.assert_allclose(table[["centroid_row", "centroid_col"]] - 1,
                                       [each.coords.mean(0) for each in kept], rtol=0, atol=1e-8)


if __name__ == "__main__":
    unittest.main()
