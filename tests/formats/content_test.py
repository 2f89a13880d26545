"""Without an option, each kind of image gets its right reading, or a refusal that names options."""
import itertools
import unittest

import numpy as np
import tifffile
from PIL import Image, ImageDraw
from scipy import ndimage
from skimage import data, segmentation

from command import CommandTest, regions_of, run

RANDOM = np.random.default_rng(2)
UNCLEAR = "--values keeps each value apart, --nonzero joins all but 0, and --threshold X"


def discs(side, count, radius, scale=1):
    """Instances that may touch. They are the same ones at any scale."""
    image = Image.new("I", (side * scale, side * scale))
    random = np.random.default_rng(count)
    for label in range(1, count + 1):
        centre, radii = random.uniform(0, side, 2), random.uniform(0.6, 1.3, 2) * radius
        ImageDraw.Draw(image).ellipse([*(centre - radii) * scale, *(centre + radii) * scale], label)
    return np.array(image)


def superpixels(side, count):
    """Numbered from 1 in raster order, so that neighbours have near values."""
    seeds = np.zeros((side, side), int)
    seeds.flat[np.sort(RANDOM.choice(seeds.size, count, replace=False))] = range(1, count + 1)
    return seeds[tuple(ndimage.distance_transform_edt(seeds == 0, None, False, True))]


def narrow(array):
    return array.astype(np.min_scalar_type(array.max()))


def coloured(labels):
    codes = np.append(0, 1 + RANDOM.choice(2**24 - 1, labels.max(), replace=False))
    return (codes[labels, None] >> np.array([16, 8, 0])).astype(np.uint8)


def save(name, pixels, **options):
    Image.fromarray(pixels).save(name, **options)
    return name


def label_images():
    for side, count, radius in (32, 4, 4), (128, 60, 4), (160, 250, 2), (200, 900, 5):
        instances = discs(side, count, radius)
        classes = np.where(instances, instances % 3 + 1, 0)
        yield from (instances, classes, classes * 85)
        yield np.where(segmentation.find_boundaries(instances, mode="inner"), 255, classes)
    for count in 12, 250, 2000:
        pieces = superpixels(128, count)
        yield from (pieces, RANDOM.integers(0, 40, count + 1)[pieces])
    yield segmentation.felzenszwalb(data.astronaut()[::2, ::2], 200)
    land = ndimage.gaussian_filter(RANDOM.random((6, 128, 128)), (0, 3, 3)).argmax(0)
    yield np.where(RANDOM.random(land.shape) < 0.02, RANDOM.integers(0, 6, land.shape), land)
    yield np.kron(np.arange(1, 201).reshape(10, 20), np.ones((6, 6), int))
    yield np.kron(np.arange(1, 801).reshape(20, 40), [[0, 0, 0], [0, 1, 0]])


def soft_masks():
    for side, count, radius in (48, 3, 7), (128, 40, 4), (160, 10, 25):
        large = Image.fromarray((discs(side, count, radius, 4) > 0) * np.uint8(255))
        yield np.array(large.reduce(4))
        yield np.array(large.resize((side, side), Image.LANCZOS))
        yield ndimage.gaussian_filter((discs(side, count, radius) > 0) * np.uint8(255), 0.8)


class Masks(CommandTest):
    MASK = discs(40, 6, 5) > 0

    def test_the_darker_value_is_background(self):
        for ending, (dark, light) in itertools.product(["png", "tif", "bmp", "gif", "pgm"],
                                                       [(0, 1), (1, 2), (50, 90), (200, 255)]):
            name = save(f"mask.{ending}", np.where(self.MASK, light, dark).astype(np.uint8))
            self.expect_labels(regions_of(self.MASK), name, warning="mask" if light < 128 else None)

    def test_the_transparent_value_is_background(self):
        for ending, grey in itertools.product(["png", "tif", "bmp", "gif"], [0, 255]):
            pixels = np.dstack([np.full(self.MASK.shape, grey)] * 3 + [self.MASK * 255])
            name = save(f"mask.{ending}", pixels.astype(np.uint8))
            self.expect_labels(regions_of(self.MASK), name, warning=None if grey else "mask")

    def test_a_picture_with_no_alpha_at_all_is_refused(self):
        pixels = np.dstack([self.MASK * 255] * 3 + [self.MASK * 0]).astype(np.uint8)
        self.expect_refusal(save("hidden.png", pixels), "all transparent")


class LabelImages(CommandTest):
    def expect_values(self, labels, name, background=0):
        self.expect_labels(regions_of(labels, background), name, warning="a label image")

    def test_grey_and_colour(self):
        for number, labels in enumerate(label_images()):
            with self.subTest(number=number):
                self.expect_values(labels, save("grey.png", narrow(labels)))
                self.expect_values(labels, save("colour.png", coloured(labels)))

    def test_every_lossless_format_agrees(self):
        labels = discs(128, 200, 5)
        for ending in "png", "tif", "bmp", "gif", "pnm":
            self.expect_values(labels, save(f"grey.{ending}", narrow(labels)))
            self.expect_values(labels, save(f"colour.{ending}", coloured(labels)))
        for dtype in "u2", "i2", "u4", "i8", "f4":
            tifffile.imwrite("deep.tif", labels.astype(dtype))
            self.expect_values(labels, "deep.tif")

    def test_palettes(self):
        labels = discs(64, 5, 6)
        colours = [[250, 250, 250], [200, 0, 0], [0, 0, 0], [0, 90, 0], [9, 9, 200], [9, 200, 200]]
        # The background is the first entry, or black after a converter has moved it.
        for ending, order in itertools.product(["png", "tif", "bmp", "gif"],
                                               [[0, 1, 2, 3, 4, 5], [2, 1, 0, 3, 4, 5]]):
            image = Image.fromarray(np.array(order, np.uint8)[labels], "P")
            image.putpalette(np.array(colours, np.uint8).tobytes())
            image.save(f"palette.{ending}")
            self.expect_values(labels, f"palette.{ending}")

    def test_black_beside_transparent_pixels(self):
        labels = discs(64, 9, 5)
        pixels = np.dstack([coloured(np.maximum(labels - 1, 0)), (labels > 0) * np.uint8(255)])
        self.expect_refusal(save("both.png", pixels), "both transparent and black")
        self.expect_labels(regions_of(labels), "both.png", "--background", "")
        self.expect_labels(regions_of(labels, [0, 1]), "both.png", "--values")

    def test_blurred_or_compressed_ones_are_refused(self):
        for side, count, radius in (128, 60, 4), (200, 12, 30):
            instances = discs(side, count, radius)
            classes = np.where(instances, instances % 3 + 1, 0)
            for pixels in coloured(instances), narrow(classes * 85):
                self.expect_refusal(save("labels.jpg", pixels, quality=80), UNCLEAR)
                Image.fromarray(pixels).resize((side * 3 // 2,) * 2, Image.BILINEAR).save("big.png")
                self.expect_refusal("big.png", UNCLEAR)


class SoftMasks(CommandTest):
    def expect_mask(self, mask, name):
        self.expect_labels(regions_of(mask), name, warning="a soft mask")

    def test_any_colour_or_alpha(self):
        for number, soft in enumerate(soft_masks()):
            none, mask = np.zeros_like(soft), soft > 127
            with self.subTest(number=number):
                self.expect_mask(mask, save("grey.png", soft))
                self.expect_mask(~mask, save("dark.png", 255 - soft))
                self.expect_mask(mask, save("deep.png", soft * np.uint16(257)))
                self.expect_mask(mask, save("shallow.png", soft.astype(np.uint16)))
                self.expect_mask(mask, save("blue.png", np.dstack([none, none, soft])))
                self.expect_mask(mask, save("blue.gif", np.dstack([none, none, soft])))
                self.expect_mask(mask, save("alpha.png", np.dstack([none, none, none, soft])))
                self.expect_mask(mask, save("both.tif", np.dstack([soft] * 4)))

    def test_jpeg(self):
        mask = discs(160, 12, 12) > 0
        for colour, quality in itertools.product([[255], [100], [0, 128, 0]], [75, 90, 100]):
            with self.subTest(colour=colour, quality=quality):
                pixels = np.squeeze(mask[..., None] * np.array(colour, np.uint8))
                name = save("mask.jpg", pixels, quality=quality)
                self.assertIn("a soft mask", self.succeed("solve", "label", name,
                                                          "--labels", "labels.npy")[1])
                self.assertEqual(np.load("labels.npy").max(), regions_of(mask).max())
                self.assertLess(np.mean((np.load("labels.npy") > 0) != mask), 0.001)
        self.expect_mask(mask, save("again.png", np.array(Image.open(
            save("mask.jpg", mask * np.uint8(255))))))
        self.expect_refusal(save("faint.jpg", mask * np.uint8(3), quality=95), UNCLEAR)


class Photographs(CommandTest):
    def test_they_are_cut_at_128(self):
        for name in "camera", "coins", "page", "brick", "astronaut", "chelsea":
            photo = Image.fromarray(getattr(data, name)()).resize((120, 100))
            for ending, image in [("png", photo), ("gif", photo), ("jpg", photo),
                                  ("tif", photo.resize((360, 300), Image.NEAREST))]:
                with self.subTest(name=name, ending=ending):
                    image.save(f"photo.{ending}")
                    cut, _ = self.succeed("solve", "label", f"photo.{ending}", "--threshold", 128)
                    answer, message = self.succeed("solve", "label", f"photo.{ending}")
                    self.assertEqual(answer, cut)
                    self.assertIn("a photograph", message)

    def test_a_much_enlarged_one_is_no_label_image(self):
        small = Image.fromarray(data.astronaut()).resize((32, 32))
        small.resize((256, 256), Image.NEAREST).save("blocks.png")
        self.assertNotIn(b"read as a label image", run("solve", "label", "blocks.png").stderr)

    def test_one_that_128_would_blank_is_refused(self):
        self.expect_refusal(save("12-bit.png", data.camera()[::4, ::4] * np.uint16(16)), UNCLEAR)


class Options(CommandTest):
    CLASSES = discs(48, 20, 5) % 4 * 85

    def test_named_values(self):
        grey = narrow(self.CLASSES)
        np.save("classes.npy", self.CLASSES)
        np.savetxt("classes.csv", self.CLASSES, "%d", ",")
        for name in ["classes.npy", "classes.csv", save("grey.png", grey), save("grey.gif", grey),
                     save("colour.png", np.dstack([grey] * 3))]:
            self.expect_labels(regions_of(grey, 85), name, "--background", 85)
            self.expect_labels(regions_of(grey, [0, 255]), name, "--background", "0,255")
            self.expect_labels(regions_of(grey, [85, 255]), name, "--foreground", "0,170")
            self.expect_labels(regions_of(grey != 85), name, "--background", 85, "--nonzero")
            self.expect_labels(regions_of(grey == 170), name, "--background", 255,
                               "--threshold", 100)
        self.expect_labels(regions_of(grey, 85), "colour.png", "--background", "#555555")
        self.expect_labels(regions_of(grey == 0), save("bits.png", grey > 0), "--background", 255)
        self.expect_refusal("grey.png", "expected up to 256 whole numbers", "--background", "1,x")

    def test_a_negative_background(self):
        np.save("clusters.npy", self.CLASSES // 85 - 1)
        self.expect_labels(regions_of(self.CLASSES), "clusters.npy", "--background=-1")

    def test_zero_stays_a_region_through_gen(self):
        np.save("wide.npy", self.CLASSES * 100)
        answer, _ = self.succeed("solve", "label", "wide.npy", "--background", 8500)
        text, _ = self.succeed("gen", "label", "--from", "wide.npy", "--background", 8500)
        self.assertEqual(self.succeed("solve", "label", input=text.encode())[0], answer)

    def test_fractions_and_nan(self):
        chances = (RANDOM.integers(0, 11, (20, 30)) / 10).astype(np.float32)
        chances[5:9] = np.nan
        np.save("chances.npy", chances)
        tifffile.imwrite("chances.tif", chances)
        for name in "chances.npy", "chances.tif":
            self.expect_refusal(name, "--threshold X or --nonzero")
            self.expect_labels(regions_of(chances >= np.float32(0.7)), name, "--threshold", 0.7)
            self.expect_labels(regions_of(chances < 0.5), name, "--threshold", 0.5, "--invert")
            self.expect_labels(regions_of(chances > 0), name, "--nonzero")
        np.save("whole.npy", np.round(chances * 3))
        self.expect_labels(regions_of(np.nan_to_num(np.round(chances * 3))), "whole.npy")

    def test_a_threshold_past_255_is_a_stored_number(self):
        counts = RANDOM.integers(0, 4096, (20, 30), np.uint16)
        save("deep.png", counts)
        self.expect_labels(regions_of(counts >= 1000), "deep.png", "--threshold", 1000)

    def test_a_luma_on_a_deep_image_says_what_it_became(self):
        counts = RANDOM.integers(0, 4096, (20, 30), np.uint16)
        save("deep.png", counts)
        self.expect_labels(regions_of(np.round(counts / 257) >= 10), "deep.png", "--threshold", 10,
                           warning="for the stored number 10, write 9.5")
        self.expect_labels(regions_of(counts >= 10), "deep.png", "--threshold", 9.5)


if __name__ == "__main__":
    unittest.main()
