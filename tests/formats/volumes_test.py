"""Volumes as arrays, NIfTI and text: their regions, and label maps that read back."""
import csv
import gzip
import io
import os
import pathlib
import struct
import unittest

import numpy as np
import tifffile
from numpy.testing import assert_allclose, assert_array_equal
from skimage import measure

from bombs_test import cap, is_sanitized
from command import CommandTest, regions_of, run, write

RANDOM = np.random.default_rng(3)
VOLUME = RANDOM.choice([0, 0, 1, 2, 90], (6, 7, 9)).astype(np.uint8)
NIFTI_TYPES = {"u1": 2, "i1": 256, "u2": 512, "i2": 4, "u4": 768, "i4": 8, "i8": 1024, "u8": 1280,
               "f4": 16, "f8": 64}


def nifti(array, version=1, order="<", scaling=(0, 0), shape=None, extension=0):
    shape = shape or array.shape
    sides = [len(shape), *shape] + [1] * (7 - len(shape))
    code = NIFTI_TYPES[array.dtype.str[1:]]
    size = 348 if version == 1 else 540
    start = size + 4 + extension
    fields = ([(344, "4s", b"n+1"), (70, "h", code), (40, "8h", *sides),
               (108, "3f", start, *scaling)] if version == 1 else
              [(4, "8s", b"n+2\0\r\n\x1a\n"), (12, "h", code), (16, "8q", *sides),
               (168, "q2d", start, *scaling)])
    header = bytearray(start)
    for offset, layout, *values in [(0, "i", size), *fields]:
        struct.pack_into(order + layout, header, offset, *values)
    return bytes(header) + array.astype(array.dtype.newbyteorder(order)).tobytes("F")


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


def npy_header(shape):
    stream = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        stream, {"descr": "<f8", "fortran_order": True, "shape": shape})
    return stream.getvalue()


def as_text(array, gap="", between=""):
    layers = ["".join(gap.join(map(str, row)) + "\n" for row in layer) for layer in array]
    return "%d %d %d\n" % array.shape + between.join(layers)


class Arrays(CommandTest):
    def test_npy_in_every_order(self):
        tall = RANDOM.integers(0, 3, (70, 2, 5))
        for array in VOLUME, VOLUME > 0, VOLUME.astype(">f4"), tall.astype("u1"), tall - 1:
            for ordered in array, np.asfortranarray(array), array[None, ..., None]:
                self.expect_labels(regions_of(array), write("a", npy(ordered)))

    def test_nifti_is_the_same_array(self):
        for index, kind in enumerate(NIFTI_TYPES):
            content = nifti(VOLUME.astype(kind), 1 + index % 2, "<<>"[index % 3],
                            extension=16 * (index % 4))
            self.expect_labels(regions_of(VOLUME), write("a", content))
        self.expect_labels(regions_of(VOLUME), write("a", gzip.compress(nifti(VOLUME[..., None]))))
        for part in VOLUME[..., :3], VOLUME[0]:
            self.expect_labels(regions_of(part), write("a", nifti(part)))
        self.expect_labels(regions_of(VOLUME[..., 0]), write("a", nifti(VOLUME[..., :1])))

    def test_nifti_scaling(self):
        stored = 2 * VOLUME.astype("i2") - 8
        for version in 1, 2:
            write("a", nifti(stored, version, ">", (0.5, 4)))
            self.expect_labels(regions_of(VOLUME), "a")
        write("a", nifti(VOLUME, scaling=(0.25, 0)))
        self.expect_refusal("a", "fractional number")
        self.expect_labels(regions_of(VOLUME >= 2), "a", "--threshold", 0.5)
        self.expect_labels(regions_of(VOLUME), write("a", nifti(VOLUME, scaling=(np.nan, np.nan))))

    def test_pages(self):
        for content in npy(VOLUME), npy(np.asfortranarray(VOLUME)), nifti(VOLUME), \
                as_text(VOLUME, " "):
            for page in 1, 6:
                self.expect_labels(regions_of(VOLUME[page - 1]), write("a", content),
                                   "--page", page)
            self.expect_refusal("a", "found 6 pages", "--page", 7)
        self.expect_refusal(write("a", npy(VOLUME[0])), "found 1 page,", "--page", 2)

    def test_ambiguous_axes(self):
        for side in 3, 4:
            self.expect_refusal(write("a", npy(VOLUME[..., :side])), "--volume")
            self.expect_labels(regions_of(VOLUME[..., :side]), "a", "--volume")
        self.expect_refusal(write("a", npy(np.stack([VOLUME] * 2))), "time or channels")
        self.expect_refusal(write("a", nifti(np.stack([VOLUME] * 2, -1))), "times or channels")
        self.expect_refusal(write("a", nifti(VOLUME[:, :, None])), "times or channels")

    def test_lies_are_refused_in_little_memory(self):
        limit = None if is_sanitized() else cap
        zeros = 300 * gzip.compress(bytes(1 << 20))
        for content, cause in [
                (npy_header((1024, 1024, 1024)) + bytes(64), "cut short"),
                (npy_header((1025, 1024, 1024)), "past the limit"),
                (npy_header((2 ** 32, 2 ** 32, 5)), "past the limit"),
                (npy_header((0, 5, 5)), "no layers"),
                (nifti(VOLUME, shape=(1000, 1000, 1000)), "cut short"),
                (nifti(VOLUME, 2, shape=(2 ** 62, 4, 5)), "past the limit"),
                (nifti(VOLUME, shape=(6, 7, 8)), "the shape is wrong"),
                (nifti(VOLUME, shape=(6, -7, 9)), "not positive"),
                (nifti(VOLUME).replace(b"n+1", b"ni1"), "save it as .nii"),
                (gzip.compress(nifti(VOLUME, shape=(9999,) * 3)) + zeros, "past the limit"),
                (gzip.compress(nifti(VOLUME)) + zeros, "shape is wrong"),
                (b"1000 1000 1000\n" + b"1" * 1000, "a row is missing"),
                (b"2000 1000 1000\n1", "past the limit")]:
            self.expect_refusal(write("a", content), cause, preexec_fn=limit)


class Text(CommandTest):
    def test_as_people_save_it(self):
        digits = np.minimum(VOLUME, 9)
        text = as_text(digits)
        for saved in [text, text.replace("\n", "\r\n"), "\ufeff" + text[:-1], text.encode("utf-16"),
                      as_text(digits, between="\n"), as_text(digits, " "),
                      as_text(VOLUME, ",").replace("6 7 9", '"6 7 9",,'),
                      as_text(VOLUME.astype(int) * 1000, ",", "\n")]:
            self.expect_labels(regions_of(VOLUME), write("a", saved))
        self.expect_labels(regions_of(VOLUME), write("a", "My cube\n" + text), warning="title")
        self.expect_refusal(write("a", text + "0" * 9), "extra row")
        self.expect_refusal(write("a", text[:-2]), "short row")

    def test_three_columns(self):
        self.expect_refusal(write("a", "2 1 3\n1 0 1\n1 0 0\n"), "--volume or --no-header")
        self.expect_labels([[[1, 0, 2]], [[1, 0, 0]]], "a", "--volume")
        self.expect_labels([[1, 2, 3], [4, 0, 5], [4, 0, 0]], "a", "--no-header")
        self.expect_labels([[1, 2, 3], [4, 0, 5]], write("a", "2 1 3\n1 0 1\n"))
        self.expect_labels([[1, 1, 2], [3, 4, 5], [6, 7, 8]],
                           write("a", "1,1,3\r\r\n4,5,6\r\r\n7,8,9\r\r\n"))
        self.expect_refusal(write("a", "2,1,3\n\n4,5,6\n\n7,8,9\n"), "--volume or --no-header")

    def test_rows_of_all_layers_may_pass_the_limit_of_a_side(self):
        text = run("gen", "label", "--pattern", "sheets", "--size", "1100x1000x2").stdout
        self.assertEqual(self.succeed("solve", "label", input=text)[0].split()[0], "550")


class Answers(CommandTest):
    def test_lines_and_statistics(self):
        write("a", npy(VOLUME))
        for rank, connectivity in enumerate([6, 18, 26], 1):
            regions = measure.regionprops(measure.label(VOLUME, connectivity=rank))
            lines = [[each.area, *np.add(each.bbox[:3], 1), *each.bbox[3:]] for each in regions]
            printed, _ = self.succeed("solve", "label", "a", "--connectivity", connectivity,
                                      "--stats", "s.csv")
            self.assertEqual(printed.splitlines(),
                             [str(len(lines))] + [" ".join(map(str, line)) for line in lines])
            table = np.genfromtxt("s.csv", delimiter=",", names=True)
            names = "area front top left back bottom right".split()
            assert_array_equal(np.transpose([table[name] for name in names]), lines)
            assert_allclose(np.transpose([table["centroid_" + axis] - 1
                                          for axis in ("layer", "row", "col")]),
                            [each.centroid for each in regions], atol=1e-6)

    def test_connectivity_must_fit(self):
        self.expect_refusal(write("a", npy(VOLUME)), "give 6, 18 or 26", "--connectivity", 8)
        self.expect_refusal("a", "give 4 or 8", "--connectivity", 26, "--page", 1)

    def test_label_maps_read_back(self):
        many = np.indices((5, 170, 170)).sum(0) % 2
        for array in [VOLUME[:3], many] + [VOLUME[..., :cols] for cols in (1, 2, 3, 4)]:
            # scikit-image numbers a thin volume in another order.
            expected = regions_of(np.pad(array, 1))[1:-1, 1:-1, 1:-1]
            write("a", as_text(array, " ").replace("\n", "\n\n", 1))
            for name, load in ("m.npy", np.load), ("m.tif", tifffile.imread), ("m.txt", None):
                pathlib.Path(name).unlink(missing_ok=True)
                first = self.succeed("solve", "label", "a", "--labels", name)
                self.assertEqual(self.succeed("solve", "label", name), first, (array.shape, name))
                if load:
                    assert_array_equal(load(name), expected)
        self.expect_refusal("a", ".tif, .npy or .txt", "--labels", "m.png")
        self.assertFalse(os.path.exists("m.png"))

    @unittest.skipUnless(os.environ.get("FLOODBENCH_DATA"), "no outside data")
    def test_real_volumes(self):
        data = pathlib.Path(os.environ["FLOODBENCH_DATA"])
        rows = list(csv.DictReader((data / "volumes.tsv").read_text().splitlines(), delimiter="\t"))
        self.assertTrue(rows)
        for row, connectivity in [(row, each) for row in rows for each in (6, 18, 26)]:
            lines = self.succeed("solve", "label", data / "volumes" / row["file"],
                                 "--connectivity", connectivity)[0].splitlines()
            self.assertEqual(lines[0], row[f"regions_{connectivity}"], row)
            if connectivity != 18:
                self.assertEqual(max(int(line.split()[0]) for line in lines[1:]),
                                 int(row[f"largest_{connectivity}"]), row)


if __name__ == "__main__":
    unittest.main()
