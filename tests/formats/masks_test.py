"""A small file of each kind that labelling users save, and its right reading in each command."""
import csv
import gzip
import os
import pathlib
import unittest

import numpy as np
import pandas
from PIL import Image

from command import CommandTest, run, write

# Four instances, of which 1 and 2 touch. As a mask it has three regions, the largest of 20 cells.
INSTANCES = np.array([[int(cell) for cell in row] for row in """
    000000000000
    011111222220
    011111222220
    000000000000
    000000000000
    033000000400
    033000000440
    000000000000
    000000000000""".split()], np.uint8)
MASK = INSTANCES > 0
BITS = MASK.astype(np.uint8)
COLOURS = np.array([[0, 0, 0], [255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0]], np.uint8)

# The file, its options, the number of regions, the largest area, and what the warning names.
READINGS = [
    ("mask-0-1.png", "", 3, 20, "mask"),
    ("mask-0-1.png", "--threshold 128", 0, 0, None),
    ("mask-0-1.pgm", "", 3, 20, "mask"),
    ("mask-16bit-0-255.png", "", 3, 20, "mask"),
    ("black-on-transparent.png", "", 3, 20, "mask"),
    ("black-on-white.png", "--invert", 3, 20, None),
    ("class-index.png", "", 4, 10, "label image"),
    ("class-index.png", "--values", 4, 10, None),
    ("class-index.png", "--nonzero", 3, 20, None),
    ("instances-16bit.png", "--values", 4, 10, None),
    ("instances-400.png", "", 400, 1, "label image"),
    ("instances-400.png", "--values", 400, 1, None),
    ("palette-voc.png", "--values", 4, 10, None),
    ("colour-classes.png", "", 4, 10, "label image"),
    ("colour-classes.png", "--values", 4, 10, None),
    ("ros-trinary.pgm", "", 3, 61, "label image"),
    ("ros-trinary.pgm", "--threshold 206", 2, 20, None),
    ("warehouse-E.map", "", 1, 15, None),
    ("warehouse-E.map", "--foreground .", 2, 6, None),
    ("strange.map", "--foreground .GSE", 2, 6, None),
    ("plain.map.gz", "", 3, 20, None),
    ("bool.npy", "", 3, 20, None),
    ("fortran.npy", "", 4, 10, None),
    ("big-endian.npy", "", 4, 10, None),
    ("mask.tif", "", 3, 20, None),
    ("mask.bmp", "", 3, 20, None),
    ("mask.gif", "", 3, 20, None),
    ("savetxt-default.txt", "", 3, 20, None),
    ("savetxt-header.txt", "", 3, 20, None),
    ("savetxt-int.csv", "", 3, 20, None),
    ("sized-0-255.csv", "", 3, 20, None),
    ("pandas-default.csv", "", 3, 20, None),
    ("bare-rows.txt", "", 3, 20, None),
]


def rows_of(letters):
    return "".join("".join(letters[cell] for cell in row) + "\n" for row in BITS)


def write_images():
    transparent = np.zeros(MASK.shape + (4,), np.uint8)
    transparent[..., 3] = BITS * 255
    occupancy = np.array([205, 254, 254, 205, 254], np.uint8)[INSTANCES]
    occupancy[-2:] = 0
    for name, pixels in {
        "mask-0-1.png": BITS,
        "mask-0-1.pgm": BITS,
        "mask-16bit-0-255.png": BITS.astype(np.uint16) * 255,
        "black-on-transparent.png": transparent,
        "black-on-white.png": 255 - BITS * 255,
        "class-index.png": INSTANCES,
        "instances-16bit.png": INSTANCES.astype(np.uint16) * 256,
        "instances-400.png": np.arange(1, 401, dtype=np.uint16).reshape(20, 20),
        "colour-classes.png": COLOURS[INSTANCES],
        "ros-trinary.pgm": occupancy,
        "mask.tif": BITS * 255,
        "mask.bmp": BITS * 255,
        "mask.gif": BITS * 255,
    }.items():
        Image.fromarray(pixels).save(name)
    palette = Image.fromarray(INSTANCES, "P")
    palette.putpalette((COLOURS // 2).tobytes())
    palette.save("palette-voc.png")


def write_arrays_and_text():
    np.save("bool.npy", MASK)
    np.save("fortran.npy", np.asfortranarray(INSTANCES, np.int32))
    np.save("big-endian.npy", INSTANCES.astype(">u2"))
    warehouse = "type warehouse\nheight 3\nwidth 5\nmap\n" + "..E..\n" * 3
    write("warehouse-E.map", warehouse)
    write("strange.map", warehouse.replace("E", "Q"))
    write("plain.map.gz",
          gzip.compress(f"type octile\nheight 9\nwidth 12\nmap\n{rows_of('@.')}".encode()))
    np.savetxt("savetxt-default.txt", BITS)
    np.savetxt("savetxt-header.txt", BITS, "%d", header="a mask")
    np.savetxt("savetxt-int.csv", BITS, "%d", ",")
    np.savetxt("sized-0-255.csv", BITS * 255, "%d", ",", header="9,12", comments="")
    pandas.DataFrame(BITS).to_csv("pandas-default.csv")
    write("bare-rows.txt", rows_of("01"))


def setUpModule():
    write_images()
    write_arrays_and_text()


def count_and_largest(answer):
    count, *regions = answer.splitlines()
    return int(count), max((int(region.split()[0]) for region in regions), default=0)


class Readings(CommandTest):
    def check_solve(self, folder, readings):
        for name, options, count, largest, warning in readings:
            with self.subTest(name=name, options=options):
                path = os.path.join(folder, name)
                answer, message = self.succeed("solve", "label", path, *options.split())
                self.assertEqual(count_and_largest(answer), (count, largest))
                self.assertEqual(message.count("\n"), warning is not None, message)
                self.assertIn(warning or "", message.replace(path, ""))

    def test_solve(self):
        self.check_solve("", READINGS)

    def test_outside_masks(self):
        data = os.environ.get("FLOODBENCH_DATA", "")
        if not os.path.isfile(f"{data}/masks.tsv"):
            self.skipTest("FLOODBENCH_DATA has no masks.tsv")
        with open(f"{data}/masks.tsv") as table:
            rows = [["" if field == "-" else field for field in row]
                    for row in csv.reader(table, delimiter="\t")][1:]
        self.check_solve(f"{data}/masks", [(name, options, int(count), int(largest), names or None)
                                           for name, options, count, largest, names in rows])

    def test_outside_ordinary_files(self):
        data = os.environ.get("FLOODBENCH_DATA", "")
        if not os.path.isfile(f"{data}/ordinary.tsv"):
            self.skipTest("FLOODBENCH_DATA has no ordinary.tsv")
        for row in pandas.read_csv(f"{data}/ordinary.tsv", sep="\t").itertuples():
            with self.subTest(name=row.file):
                path = f"{data}/ordinary/{row.file}"
                done = run("solve", "label", path, *([] if row.options == "-" else
                                                     row.options.split()))
                self.assertIn({0: "answer", 2: "refusal"}[done.returncode], row.expected)
                if done.returncode == 0:
                    self.assertEqual(done.stdout, pathlib.Path(f"{path}.ans").read_bytes())

    def test_gen_keeps_the_regions(self):
        for name, options, count, largest, _ in READINGS:
            with self.subTest(name=name, options=options):
                text, _ = self.succeed("gen", "label", "--from", name, *options.split())
                answer, _ = self.succeed("solve", "label", input=text.encode())
                self.assertEqual(count_and_largest(answer), (count, largest))

    def test_show(self):
        for name, options, count, _, _ in READINGS:
            with self.subTest(name=name, options=options):
                drawing, _ = self.succeed("show", "label", name, *options.split())
                self.assertRegex(drawing, rf"\b{count} regions?\b")

    def test_bench_times_the_same_grids(self):
        if b"missing from this build" in run("bench", "--help").stderr:
            self.skipTest("bench is not built")
        names = sorted({name for name, _, *reading, _ in READINGS if reading == [3, 20]}
                       - {"black-on-white.png"})
        self.succeed("bench", "--input", *names, "--nonzero", "--variant", "bfs", "--rounds", 2,
                     "--kernels-only", "--out", "results")
        rows = pandas.read_csv("results/summary.csv")
        self.assertEqual(sorted(rows.input), names)
        self.assertEqual((set(rows.status), len(set(rows.input_hash))), ({"ok"}, 1))

    def test_a_pipe_reaches_every_decoder(self):
        for name in "plain.map.gz", "mask.tif", "mask.bmp", "mask.gif":
            with open(name, "rb") as file:
                content = file.read()
            for path in [], ["/dev/stdin"]:
                answer, _ = self.succeed("solve", "label", *path, input=content)
                self.assertEqual(count_and_largest(answer), (3, 20))


if __name__ == "__main__":
    unittest.main()
