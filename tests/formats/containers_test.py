"""What a file's tags and structure say: orientation, missing data, sparse blocks, odd depths."""
import gzip
import io
import itertools
import pathlib
import struct
import unittest

import numpy as np
import tifffile
from PIL import Image, ImageOps

from command import CommandTest, regions_of, run, write

RANDOM = np.random.default_rng(3)
CLASSES = np.kron(RANDOM.integers(0, 4, (5, 6)), np.ones((8, 8), int))
MASK = CLASSES > 1
ORIENTATION, NO_DATA = 274, 42113


def tiff_by_hand(name, tags, blocks, tiled=False):
    """A grey TIFF of CLASSES' size. A block that is None gets no bytes, as in a sparse file."""
    pixels, offsets = b"", []
    for block in blocks:
        offsets.append(8 + len(pixels) if block else 0)
        pixels += block or b""
    tags = {256: [CLASSES.shape[1]], 257: [CLASSES.shape[0]], 258: [8], 262: [1],
            324 if tiled else 273: offsets,
            325 if tiled else 279: [len(block or b"") for block in blocks], **tags}
    entries = b""
    for tag, values in sorted(tags.items()):
        text = isinstance(values, bytes)
        stored = values if text else struct.pack(f"<{len(values)}I", *values)
        if len(stored) > 4:
            stored, pixels = struct.pack("<I", 8 + len(pixels)), pixels + stored
        entries += struct.pack("<HHI4s", tag, 2 if text else 4, len(values), stored)
    return write(name, struct.pack("<4sI", b"II*", 8 + len(pixels)) + pixels +
                 struct.pack("<H", len(tags)) + entries + bytes(4))


def packed(samples, bits):
    digits = samples[..., None] >> np.arange(bits)[::-1] & 1
    return np.packbits(digits.reshape(len(samples), -1), axis=1).tobytes()


def run_length_bitmap(bits, runs):
    palette = b"".join(bytes([85 * level] * 3 + [0]) for level in range(4))
    header = struct.pack("<IiiHHII8xI4x", 40, *CLASSES.shape[::-1], 1, bits, 8 // bits,
                         len(runs), 4)
    start = 14 + len(header) + len(palette)
    return struct.pack("<2sI4xI", b"BM", start + len(runs), start) + header + palette + runs


class Orientation(CommandTest):
    def test_each_in_each_format(self):
        for tag, ending in itertools.product(range(1, 9), ["jpg", "png", "tif"]):
            with self.subTest(tag=tag, ending=ending):
                image = Image.fromarray(MASK * np.uint8(255))
                image.getexif()[ORIENTATION] = tag
                image.save(f"turned.{ending}", exif=image.getexif())
                upright = np.array(ImageOps.exif_transpose(image))
                self.expect_labels(regions_of(upright), f"turned.{ending}")


class MissingData(CommandTest):
    def test_a_declared_value_is_background_in_every_reading(self):
        for dtype, value in [("u1", 255), ("u2", 65535), ("i2", -9999), ("f4", -3.4028235e38),
                             ("f2", -999), ("f8", np.nan), ("f4", 0.1), ("u8", 2**64 - 1)]:
            with self.subTest(dtype=dtype, value=value):
                pixels = MASK.astype(dtype)
                pixels[CLASSES == 3] = value
                tifffile.imwrite("map.tif", pixels, extratags=[(NO_DATA, "s", 0, str(value))])
                self.expect_labels(regions_of(CLASSES == 2), "map.tif", warning="mask")
                self.expect_labels(regions_of(CLASSES == 2), "map.tif", "--nonzero")
                self.expect_labels(regions_of(CLASSES != 3), "map.tif", "--threshold", 0)
                self.expect_labels(regions_of(~MASK), "map.tif", "--nonzero", "--invert")

    def test_two_classes_beside_it_both_stay(self):
        tifffile.imwrite("map.tif", np.uint8(CLASSES % 3), extratags=[(NO_DATA, "s", 0, "0")])
        self.expect_labels(regions_of(CLASSES % 3), "map.tif", warning="a label image")

    def test_a_validity_mask(self):
        valid = np.arange(CLASSES.size).reshape(CLASSES.shape) % 48 < 29
        with tifffile.TiffWriter("map.tif") as file:
            file.write(np.uint8(CLASSES), metadata=None)
            file.write(valid, subfiletype=4, photometric=4, metadata=None)
            file.write(np.uint8(CLASSES[::2, ::2]), subfiletype=1, metadata=None)
            file.write(valid[::2, ::2], subfiletype=5, photometric=4, metadata=None)
        self.expect_labels(regions_of(CLASSES * valid), "map.tif", warning="a label image")
        self.expect_labels(regions_of((CLASSES == 0) & valid), "map.tif", "--values", "--invert")


class Tiff(CommandTest):
    def test_sparse_blocks(self):
        rows = np.arange(len(CLASSES))[:, None]
        kept = CLASSES * (rows // 16 != 1)
        strips = [np.uint8(CLASSES[:16]).tobytes(), None, np.uint8(CLASSES[32:]).tobytes()]
        tiles = strips[:2] + [strips[2].ljust(len(strips[0]), b"\0")]
        for tags, blocks in ({278: [16]}, strips), ({322: [48], 323: [16]}, tiles):
            name = tiff_by_hand("sparse.tif", tags, blocks, blocks is tiles)
            self.expect_labels(regions_of(kept), name, "--values")
            tiff_by_hand(name, {**tags, NO_DATA: b"200\0"}, blocks, blocks is tiles)
            self.expect_labels(regions_of((CLASSES == 0) & (rows // 16 != 1)), name,
                               "--foreground", 0)

    def test_a_short_list_of_blocks_is_not_sparse(self):
        block = np.uint8(CLASSES[:16]).tobytes()
        for tags, listed in itertools.product([{278: [16]}, {322: [48], 323: [16]}], range(3)):
            with self.subTest(tags=tags, listed=listed):
                name = tiff_by_hand("short.tif", tags, [block] * listed, 322 in tags)
                self.expect_refusal(name, "damaged TIFF", "--values")

    def test_any_depth(self):
        for bits in 2, 3, 4, 7, 10, 12, 14, 20:
            samples = np.array([0, 1, 2**bits - 2, 2**bits - 1])[CLASSES]
            name = tiff_by_hand("deep.tif", {258: [bits]}, [packed(samples, bits)])
            self.expect_labels(regions_of(CLASSES), name, "--values")
            self.expect_labels(regions_of(MASK), name, "--threshold", 128)

    def test_alpha_without_its_tag(self):
        pixels = np.uint8(np.dstack([CLASSES + 1] * 3 + [MASK * 255]))
        name = tiff_by_hand("alpha.tif", {262: [2], 277: [4]}, [pixels.tobytes()])
        self.expect_labels(regions_of(CLASSES * MASK), name, "--values")

    def test_thumbnails_and_pyramids_are_no_pages(self):
        full, small = (np.uint8(CLASSES), 0), (np.uint8(CLASSES[::4, ::4]), 1)
        for nested, order in itertools.product([0, 1], [(full, small), (small, full)]):
            with tifffile.TiffWriter("levels.tif") as file:
                for (pixels, kind), below in zip(order, [nested or None, None]):
                    file.write(pixels, subfiletype=kind, subifds=below)
            self.expect_labels(regions_of(CLASSES), "levels.tif", "--values")
        with tifffile.TiffWriter("unmarked.tif") as file:
            for step in 1, 2, 4:
                file.write(full[0][::step, ::step])
        self.expect_labels(regions_of(CLASSES), "unmarked.tif", "--values")
        with tifffile.TiffWriter("stack.tif") as file:
            file.write(full[0], subifds=1)
            file.write(full[0])
        self.expect_labels(regions_of(np.stack([CLASSES] * 2)), "stack.tif", "--values")

    def test_missing_pixels_are_damage(self):
        Image.fromarray(MASK).save("fax.tif", compression="group4")
        with tifffile.TiffFile("fax.tif") as file:
            (start,), (size,) = file.pages[0].dataoffsets, file.pages[0].databytecounts
        strip = pathlib.Path("fax.tif").read_bytes()[start:start + size // 2]
        self.expect_refusal(tiff_by_hand("half.tif", {258: [1], 259: [4]}, [strip]), "damaged TIFF")

    def test_a_complaint_of_two_lines_becomes_one(self):
        """libtiff 4.5 objects in two lines to the inks. Any version fails on the sample format."""
        self.expect_refusal(tiff_by_hand("inks.tif", {277: [1], 334: [3], 339: [99]}, [b"x"]),
                            "damaged TIFF")


class Others(CommandTest):
    def test_colour_spaces(self):
        image = Image.fromarray(MASK * np.uint8(255))
        for mode, ending in ("CMYK", "tif"), ("CMYK", "jpg"), ("YCbCr", "tif"):
            image.convert("RGB").convert(mode).save(f"other.{ending}")
            self.expect_labels(regions_of(MASK), f"other.{ending}", "--threshold", 128)

    def test_a_jpeg_warning_is_no_damage_but_missing_pixels_are(self):
        file = io.BytesIO()
        Image.fromarray(MASK * np.uint8(255)).save(file, "jpeg")
        content = bytearray(file.getvalue())
        content[content.index(b"\xff\xda") + 8] = 0  # the scan's last coefficient
        self.expect_labels(regions_of(MASK), write("odd.jpg", content))
        self.expect_refusal(write("short.jpg", content[:-20]), "damaged JPEG")

    def test_run_length_bitmaps(self):
        for bits, twice in (8, 1), (4, 17):
            runs = b"".join(bytes(code for level in row[::8] for code in (8, level * twice)) +
                            b"\0\0" for row in CLASSES[::-1].tolist())
            whole = run_length_bitmap(bits, runs + b"\0\1")
            self.expect_labels(regions_of(CLASSES), write("runs.bmp", whole), "--values")
            self.expect_refusal(write("short.bmp", whole[:-100]), "cut short")

    def test_a_gif_frame_inside_its_canvas(self):
        file = io.BytesIO()
        Image.fromarray(MASK * np.uint8(255)).save(file, "gif")
        content = bytearray(file.getvalue())
        struct.pack_into("<HH", content, 6, 48 + 5, 40 + 3)
        struct.pack_into("<HH", content, content.index(b",\0\0\0\0") + 1, 4, 1)
        self.expect_labels(regions_of(np.pad(MASK, [(1, 2), (4, 1)])), write("small.gif", content))

    def test_a_gif_cut_anywhere_in_its_frame(self):
        Image.fromarray(MASK[4:12, 4:12]).convert("P").save("whole.gif", optimize=True)
        whole = pathlib.Path("whole.gif").read_bytes()
        for size in range(whole.index(b",\0\0\0\0"), len(whole) - 2):
            with self.subTest(size=size):
                self.expect_refusal(write("cut.gif", whole[:size]), "damaged GIF")

    def test_formats_that_are_not_read_are_named(self):
        for content, name in [(b"NRRD0004\ntype: uchar\n\n1 2\n", "NRRD"),
                              (gzip.compress(b"NRRD0004\n"), "NRRD"),
                              (b"RIFF\4\0\0\0WEBPVP8L", "WebP"),
                              (b"ncols 2\nnrows 1\nNODATA_value 9\n1 9\n", "ESRI"),
                              (b"north: 2\nsouth: 0\n1 9\n", "GRASS"),
                              (b"%%MatrixMarket matrix\n1 1\n1\n", "Matrix Market")]:
            self.expect_refusal(write("unread", content), name)

    def test_sizes_past_the_limit(self):
        runs = bytearray(run_length_bitmap(8, b"\0\1"))
        struct.pack_into("<ii", runs, 18, 40000, 40000)
        for name in [write("huge.bmp", runs),
                     tiff_by_hand("huge.tif", {256: [40000], 257: [40000]}, [None])]:
            self.expect_refusal(name, "past the limit")

    def test_changed_bytes_never_crash(self):
        for ending in "tif", "bmp", "gif", "jpg":
            Image.fromarray(np.uint8(CLASSES * 85)).save(f"whole.{ending}")
            whole = pathlib.Path(f"whole.{ending}").read_bytes()
            for _ in range(15):
                content = bytearray(whole)
                content[RANDOM.integers(min(len(whole), 160))] ^= 1 << RANDOM.integers(4)
                self.assertIn(run("solve", "label", write("changed", content)).returncode, [0, 2])


if __name__ == "__main__":
    unittest.main()
