"""Lying headers, compression bombs and files cut short are refused, in little memory and time."""
import gzip
import io
import resource
import struct
import unittest
import zlib

import numpy as np
import tifffile
from PIL import Image

from command import CommandTest, run, write

MASK = np.random.default_rng(1).integers(0, 2, (48, 64), np.uint8) * 255
# At the limit of 2^30 cells, and past it.
LIES = [(32768, ""), (65500, "limit of 2^30")]


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (128 << 20,) * 2)
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def is_sanitized():
    """A sanitizer reserves terabytes of addresses, so it can't start under the cap."""
    return b"Sanitizer" in run("gen", "--help", preexec_fn=cap).stderr


def saved(kind, mode="L", **options):
    file = io.BytesIO()
    if kind == "npy":
        np.save(file, MASK)
    elif kind == "tiled":
        tifffile.imwrite(file, MASK, tile=(48, 64), **options)
    else:
        Image.fromarray(MASK).convert(mode).save(file, kind, **options)
    return bytearray(file.getvalue())


def with_tags(content, **values):
    with tifffile.TiffFile(io.BytesIO(content)) as tiff:
        for name, value in values.items():
            struct.pack_into("<HII", content, tiff.pages[0].tags[name].offset + 2, 4, 1, value)
    return content


def npy_header(side):
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        file, {"descr": "<i8", "fortran_order": True, "shape": (side, side)})
    return file.getvalue()


def lying_files(side):
    """Each holds the small mask, and claims to be a square of this side."""
    yield npy_header(side) + MASK.tobytes()
    size = {"ImageWidth": side, "ImageLength": side}
    for mode, compression in [("L", "raw"), ("L", "tiff_lzw"), ("L", "tiff_deflate"),
                              ("L", "jpeg"), ("1", "group4"), ("1", "group3")]:
        yield with_tags(saved("tiff", mode, compression=compression), RowsPerStrip=side, **size)
    yield with_tags(saved("tiled", compression="zlib"), TileWidth=32768, TileLength=32768, **size)
    for content in saved("jpeg"), saved("jpeg", progressive=True):
        start = max(content.find(b"\xff\xc0\0\x0b"), content.find(b"\xff\xc2\0\x0b"))
        struct.pack_into(">HH", content, start + 5, side, side)
        yield content
    for content in saved("bmp"), saved("bmp", "1"), saved("bmp", "RGB"):
        struct.pack_into("<ii", content, 18, side, side)
        yield content
    yield saved("gif").replace(struct.pack("<HH", 64, 48), struct.pack("<HH", side, side))
    content = saved("png")
    struct.pack_into(">II", content, 16, side, side)
    struct.pack_into(">I", content, 29, zlib.crc32(content[12:29]))
    yield content


def bomb(opening, filling):
    """Four gigabytes once it is unpacked."""
    return gzip.compress(opening) + gzip.compress(filling * (2**22 // len(filling))) * 1024


@unittest.skipIf(is_sanitized(), "a sanitizer can't start under a cap")
class Capped(CommandTest):
    def expect_quick_refusal(self, content, cause=""):
        with self.subTest(opening=bytes(content[:24]), size=len(content)):
            self.expect_refusal(write("file", content), cause, "--threads", 1, preexec_fn=cap)

    def test_lying_headers(self):
        for side, cause in LIES:
            for content in lying_files(side):
                self.expect_quick_refusal(content, cause)
                self.expect_quick_refusal(gzip.compress(content), cause)

    def test_a_small_image_in_huge_tiles(self):
        self.expect_quick_refusal(
            with_tags(saved("tiled", compression="zlib"), TileWidth=2**20, TileLength=2**20))

    def test_gzip_bombs(self):
        for filling in b"\0", b"\n", b" ", b"1", b"# comment\n", b"\xff":
            self.expect_quick_refusal(bomb(b"", filling))
        self.expect_quick_refusal(bomb(b"", b"1 0\n"), "limit of 1,000,000")
        for opening in (b"2 2\n01\n10\n", b"P5 2 2 255\n", b"\xff\xfe",
                        b"type octile\nheight 1\nwidth 1\nmap\n", npy_header(2), npy_header(65500),
                        *map(saved, ["png", "tiff", "jpeg", "gif", "bmp"])):
            self.expect_quick_refusal(bomb(opening, b"\0"))
        self.expect_quick_refusal(gzip.compress(bomb(b"", b"\0")), "twice by gzip")

    def test_text_past_a_limit(self):
        side, cells = "limit of 1,000,000 a side", "limit of 2^30"
        for opening, row, cause in (
                (b"", b"01" * 100 + b"\n", side),
                (b"", b"01" * 100 + b"\r", side),
                (b"a,b" + b",c,b" * 49 + b"\n", b"7," * 99 + b"7\n", side),
                (b"\xff\xfe", ("01" * 50 + "\n").encode("utf-16-le"), side),
                (b"", b"01" * 20000 + b"\n", cells),
                (b"", b"7,", side),
                (b"2000 2000\n", b"01" * 1000 + b"\n", "2002:1: found an extra row"),
                (b"P5 4096 4096 255\n", b"\0", "")):
            self.expect_quick_refusal(bomb(opening, row), cause)

    def test_a_trip_past_the_limit(self):
        for steps in b"W", b"RL\n":
            done = run("solve", "ward", write("file", bomb(b"1 2\nab\n1 1\n", steps)),
                       preexec_fn=cap)
            self.assertEqual(done.returncode, 2)
            self.assertIn(b"limit of 100,000,000 steps", done.stderr)

    def test_a_true_image_past_the_limit(self):
        rows = [zlib.compress(bytes(40000 * 40))] * 1000
        tifffile.imwrite("bomb.tif", iter(rows), shape=(40000, 40000), dtype="u1",
                         compression="zlib", rowsperstrip=40)
        with open("bomb.tif", "rb") as file:
            self.expect_quick_refusal(file.read(), "limit of 2^30")


class WithinTheLimits(CommandTest):
    """Files that are large enough to be watched as they unpack or arrive."""

    def test_each_is_read_whole(self):
        most = 10**6
        for problem, text, opening in (
                ("label", "Title\n" + "011110\r\n\r\n" * most, f"1\n{4 * most} 1 2 {most} 5"),
                ("label", "a,b\n" + "0,70\n" * most + "# the end\n,\n", f"1\n{most} 1 2"),
                ("label", "3 500000\n" + ("70," * 500000 + "\n") * 3, "1\n1500000 1 1"),
                ("ward", "1 2\nab\n1 1\n" + "RL" * 3 * most + "\n", "..")):
            for content in text.encode(), gzip.compress(text.encode("utf-16"), 1):
                with self.subTest(opening=text[:20], size=len(content)):
                    self.assertIn(opening, self.succeed("solve", problem, input=content)[0])


class CutShort(CommandTest):
    def test_each_format(self):
        for content in (*map(saved, ["npy", "png", "tiff", "tiled", "jpeg", "gif", "bmp"]),
                        saved("jpeg", progressive=True), gzip.compress(saved("npy"))):
            for length in 20, len(content) // 2, len(content) - 8:
                with self.subTest(opening=bytes(content[:8]), length=length):
                    self.expect_refusal(write("file", content[:length]), "found ")


if __name__ == "__main__":
    unittest.main()
