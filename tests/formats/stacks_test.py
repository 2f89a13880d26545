"""Stacks of images, as tifffile and Pillow write them and as their formats allow."""
import itertools
import pathlib
import struct
import unittest
import zlib

import numpy as np
import tifffile
from PIL import Image
from scipy import ndimage

from command import CommandTest, regions_of, write

RANDOM = np.random.default_rng(5)
BY_VALUE = "a label image"


def cells_of_seeds(shape, count):
    """Instances that fill the volume and are numbered in raster order."""
    seeds = np.zeros(shape, np.uint16)
    seeds.flat[np.sort(RANDOM.choice(seeds.size, count, replace=False))] = np.arange(1, count + 1)
    return seeds[tuple(ndimage.distance_transform_edt(seeds == 0, return_indices=True)[1])]


LABELS = (cells_of_seeds((6, 30, 41), 12) % 7 * 30).astype(np.uint8)
MASK = LABELS > 90


def save_frames(name, frames, **options):
    frames[0].save(name, save_all=True, append_images=frames[1:], **options)
    return name


def chunk(name, data=b""):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def animated_png(size, frames, count=None):
    """Grey with alpha. A frame is (pixels, top, left, disposal, blend)."""
    parts = [b"\x89PNG\r\n\x1a\n", chunk(b"IHDR", struct.pack(">2I5B", *size[::-1], 8, 4, 0, 0, 0)),
             chunk(b"acTL", struct.pack(">2I", count or len(frames), 0))]
    numbers = itertools.count()
    for index, (pixels, top, left, *flags) in enumerate(frames):
        rows = [b"".join(bytes([abs(each), 255 * (each >= 0)]) for each in row) for row in pixels]
        parts.append(chunk(b"fcTL", struct.pack(">5I2H2B", next(numbers), len(pixels[0]),
                                                len(pixels), left, top, 1, 1, *flags)))
        data = zlib.compress(b"".join(b"\0" + row for row in rows))
        parts.append(chunk(b"fdAT", struct.pack(">I", next(numbers)) + data) if index
                     else chunk(b"IDAT", data))
    return b"".join(parts) + chunk(b"IEND")


class Tiff(CommandTest):
    def test_tifffile(self):
        for options in [{}, {"compression": "zlib"}, {"tile": (16, 16)}, {"bigtiff": True},
                        {"byteorder": ">"}, {"truncate": True, "byteorder": ">"},
                        {"imagej": True, "metadata": {"axes": "ZYX"}},
                        {"imagej": True, "truncate": True, "metadata": {"axes": "ZYX"}},
                        {"ome": True, "metadata": {"axes": "ZYX"}}]:
            tifffile.imwrite("a.tif", LABELS.astype("u2") * 9, **options)
            self.expect_labels(regions_of(LABELS), "a.tif", warning=BY_VALUE)
            self.expect_labels(regions_of(LABELS[4]), "a.tif", "--page", 5, warning=BY_VALUE)
        tifffile.imwrite("a.tif", MASK)
        self.expect_labels(regions_of(MASK), "a.tif")

    def test_slices_as_colour_planes(self):
        for count, kind in (3, "u1"), (4, "i4"), (3, "f4"):
            tifffile.imwrite("a.tif", LABELS[:count].astype(kind), photometric="rgb",
                             planarconfig="separate")
            self.expect_labels(regions_of(LABELS[:count]), "a.tif", warning=BY_VALUE)

    def test_further_axes(self):
        both = np.stack([MASK, ~MASK]).astype("u1") * 255
        for options in [{}, {"imagej": True, "metadata": {"axes": "TZYX"}},
                        {"ome": True, "metadata": {"axes": "CZYX"}}]:
            tifffile.imwrite("a.tif", both, **options)
            self.expect_refusal("a.tif", "fourth axis")
            self.expect_labels(regions_of(both[1, 0]), "a.tif", "--page", 7)
        tifffile.imwrite("a.tif", both[:, :3], photometric="rgb", planarconfig="separate",
                         metadata=None)
        self.expect_refusal("a.tif", "fourth axis")
        tifffile.imwrite("a.tif", both[:, 0], imagej=True)
        self.expect_refusal("a.tif", "2 channels")
        self.expect_labels(regions_of(both[:, 0]), "a.tif", "--volume")
        tifffile.imwrite("a.tif", both[0], imagej=True)
        self.expect_refusal("a.tif", "6 channels")
        tifffile.imwrite("a.tif", both[0], imagej=True, metadata={"axes": "TYX"})
        self.expect_refusal("a.tif", "6 times")
        self.expect_labels(regions_of(MASK), "a.tif", "--volume")
        tifffile.imwrite("a.tif", both[0])
        tifffile.imwrite("a.tif", both[1], append=True)
        self.expect_refusal("a.tif", "found 12 pages, expected the 6")

    def test_unlike_pages(self):
        save_frames("a.tif", [Image.fromarray(MASK[0]), Image.fromarray(MASK[1, :20])])
        self.expect_refusal("a.tif", "different sizes")
        self.expect_labels(regions_of(MASK[1, :20]), "a.tif", "--page", 2)
        grey = MASK.astype("u1") * 255
        save_frames("a.tif", [Image.fromarray(MASK[0]), Image.fromarray(grey[1]),
                              Image.fromarray(grey[2]).convert("RGB")])
        self.expect_labels(regions_of(MASK[:3]), "a.tif")

    def test_the_whole_stack_decides(self):
        stack = LABELS.copy()
        stack[0] = np.where(MASK[0], 30, 60)
        tifffile.imwrite("a.tif", stack)
        self.expect_labels(regions_of(stack[0]), "a.tif", "--page", 1, warning=BY_VALUE)
        dense = cells_of_seeds((24, 48, 48), 150)
        tifffile.imwrite("a.tif", dense)
        self.expect_labels(regions_of(dense), "a.tif", warning=BY_VALUE)

    def test_each_page_is_turned(self):
        tifffile.imwrite("a.tif", MASK, extratags=[(274, "H", 1, 6, False)])
        self.expect_labels(regions_of(np.rot90(MASK, -1, (1, 2))), "a.tif")

    def test_cut_short(self):
        for options in {}, {"truncate": True}:
            tifffile.imwrite("a.tif", LABELS, **options)
            self.expect_refusal(write("b", pathlib.Path("a.tif").read_bytes()[:5000]), "damaged")


class Animations(CommandTest):
    def test_pillow(self):
        growing = np.zeros((5, 30, 41), np.uint8)
        for layer in range(5):
            growing[layer:, 4 * layer:4 * layer + 6, 5:30] = 40 + 40 * layer
        for stack, name, mode in itertools.product([LABELS, growing], ["a.gif", "a.png"],
                                                   ["L", "RGB"]):
            save_frames(name, [Image.fromarray(layer).convert(mode) for layer in stack])
            self.expect_labels(regions_of(stack), name, warning=BY_VALUE)
        self.expect_labels(regions_of(growing[3]), "a.gif", "--page", 4, warning=BY_VALUE)
        for name in "a.gif", "a.png":
            content = pathlib.Path(name).read_bytes()
            self.expect_refusal(write("b", content[:-20]), "damaged")

    def test_merged_frames_are_refused(self):
        frames = [Image.fromarray(MASK[layer]).convert("L") for layer in (0, 0, 5)]
        self.expect_refusal(save_frames("a.gif", frames, duration=50), "merged equal ones")
        self.expect_labels(regions_of(MASK[[0, 5]]), "a.gif", "--volume")

    def test_a_gif_is_read_whole_or_refused(self):
        header = b"GIF89a" + struct.pack("<HHBBB", 1, 1, 0x80, 0, 0) + b"\0\0\0\xff\xff\xff"
        one_row, no_rows = (b"," + struct.pack("<4HBB", 0, 0, 1, rows, 0, 2) for rows in (1, 0))
        white = one_row + b"\2\x4c\1\0"
        self.expect_labels([[1]], write("a", header + white))
        self.expect_labels([[[1]], [[1]]], write("a", header + white + white + b";"))
        self.expect_refusal(write("a", header + white + b"\0" + white + b";"), "damaged")
        # The comma that opens a frame is also the length of a block of 44 bytes.
        hidden = one_row + b"\x21\x4c\1".ljust(34, b"\0") + b"\0"
        self.expect_refusal(write("a", header + no_rows + hidden + b";"), "frames overlap")

    def test_disposal_and_blending(self):
        keep, clear, undo, over = 0, 1, 2, 1
        frames = [([[5, 5, 5, 5]], 0, 0, keep, 0), ([[7, -1]], 0, 1, undo, over),
                  ([[8, -1]], 0, 2, clear, 0), ([[9]], 0, 0, keep, over)]
        expected = np.array([[[5, 5, 5, 5]], [[5, 7, 5, 5]], [[5, 5, 8, 0]], [[9, 5, 0, 0]]])
        self.expect_labels(regions_of(expected), write("a", animated_png((1, 4), frames)),
                           "--values")
        self.expect_refusal(write("a", animated_png((1, 4), frames, 5)), "frames are missing")
        self.expect_refusal(write("a", animated_png((1, 4), frames, 3)), "damaged")
        self.expect_refusal(write("a", animated_png((1, 3), frames)), "damaged")
        self.expect_refusal(write("a", animated_png((1, 4), frames, 2 ** 31)), "past the limit")

    def test_netpbm(self):
        images = [b"P5\n41 30\n255\n" + layer.tobytes() for layer in LABELS]
        self.expect_labels(regions_of(LABELS), write("a", b"".join(images)), warning=BY_VALUE)
        self.expect_refusal(write("a", images[0] + b"P1 2 1 01"), "--page N")
        self.expect_labels([[1, 0]], "a", "--page", 2)


if __name__ == "__main__":
    unittest.main()
