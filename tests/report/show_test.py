"""show, on cases worked out by hand."""

import os
import pty
import re
import struct
import subprocess
import unittest
import zlib

from folders import FLOODBENCH, CommandTest

WALLS = "3 3\n101\n010\n101\n"
WARD = "3 4\naabb\naccb\ndddb\n1 1\nWDDRRR\n"
LAKE = "3 7\nLXXXXXL\nXXXXXXX\nXXX.XXX\n"
DIAGONAL = "2 2\n10\n01\n"
NIGHT, OPEN, WATER, ROUTE, WHITE, RED = 0x14171F, 0xE3EDF5, 0x2F6FB5, 0x19F0C8, 0xFFFFFF, 0xFF1F1F


def predict(kind: int, left: int, above: int, corner: int) -> int:
    paeth = min(left, above, corner, key=lambda value: abs(left + above - corner - value))
    return (0, left, above, (left + above) // 2, paeth)[kind]


class Image:
    """An 8-bit RGB PNG."""

    def __init__(self, file: bytes) -> None:
        self.width, self.height = struct.unpack(">II", file[16:24])
        packed, at = b"", 8
        while at < len(file):
            length = int.from_bytes(file[at:at + 4], "big")
            packed += file[at + 8:at + 8 + length] if file[at + 4:at + 8] == b"IDAT" else b""
            at += length + 12
        data, stride = zlib.decompress(packed), 3 * self.width + 1
        self.rows = [bytearray(stride + 2)]  # with a margin of zeros above and on the left
        for start in range(0, len(data), stride):
            above, row = self.rows[-1], bytearray(3) + data[start + 1:start + stride]
            for i in range(3, len(row)):
                row[i] = (row[i] + predict(data[start], row[i - 3], above[i], above[i - 3])) % 256
            self.rows.append(row)

    def pixel(self, x: int, y: int) -> int:
        return int.from_bytes(self.rows[y + 1][3 * x + 3:3 * x + 6], "big")

    def cell(self, row: int, col: int) -> int:
        """A small grid has 32 pixels to a cell, and the corner is clear of its number."""
        return self.pixel(32 * col, 32 * row)


def lightness(colour: int) -> int:
    return sum(colour.to_bytes(3, "big"))


class Terminal(CommandTest):
    def lines(self, problem: str, text: str, *options: str, columns: int = 80) -> list[str]:
        done = self.floodbench(["show", problem, *options], text=text, COLUMNS=str(columns))
        return done.stdout.decode("ascii").splitlines()

    def test_walls_show_their_values(self) -> None:
        self.assertEqual(self.lines("walls", WALLS)[:3], ["3.3", ".5.", "3.3"])

    def test_ward_shows_the_visible_letters(self) -> None:
        lines = self.lines("ward", WARD)
        self.assertEqual(lines[:5], ["Wa##", "a##b", "##d@", "", "ward 3x4: 6 of 12 cells visible"])
        self.assertIn("# hidden", lines[5])

    def test_the_route_goes_round_ice_that_melts_later(self) -> None:
        lines = self.lines("swans", LAKE)
        self.assertEqual(lines[:3], ["L*****L", "1221221", "221.122"])
        self.assertEqual(lines[4], "swans 3x7: the swans meet on day 2")
        self.assertEqual(self.lines("swans", "2 3\nLXL\n...\n")[:2], ["L1L", "***"])

    def test_a_long_melt_has_bands_of_days(self) -> None:
        legend = " ".join(self.lines("swans", "1 42\nL" + "X" * 40 + "L\n"))
        self.assertIn("meet on day 20", legend)
        self.assertRegex(legend, "1 ice that melts on days 1-3 .* 7 days 19-20$")

    def test_regions_follow_the_connectivity(self) -> None:
        self.assertEqual(self.lines("label", DIAGONAL)[:2], ["a.", ".b"])
        self.assertEqual(self.lines("label", DIAGONAL, "--connectivity", "8")[:2], ["a.", ".a"])

    def test_every_line_fits_and_the_swans_stay(self) -> None:
        for size in "300x500", "1x100000", "100000x1":
            lake = self.floodbench(["gen", "swans", "--pattern", "solid", "--size", size]).stdout
            for columns in 24, 80:
                lines = self.lines("swans", lake.decode(), columns=columns)
                self.assertLessEqual(max(map(len, lines)), columns)
                self.assertLessEqual(lines.index(""), 500)
                self.assertEqual("".join(lines[:lines.index("")]).count("L"), 2)

    def on_terminal(self, **environment: str) -> str:
        (self.work / "in").write_text(WALLS)
        ours, theirs = pty.openpty()
        plain = {key: value for key, value in os.environ.items() if "COLOR" not in key}
        with subprocess.Popen([FLOODBENCH, "show", "walls", self.work / "in"], stdout=theirs,
                              env={**plain, "TERM": "xterm", "COLUMNS": "80", **environment}):
            os.close(theirs)
            shown = b""
            try:
                while part := os.read(ours, 4096):
                    shown += part
            except OSError:  # how a terminal says that its other end is closed
                pass
        os.close(ours)
        return shown.decode()

    def test_colour_is_an_addition(self) -> None:
        shown = self.on_terminal(COLORTERM="truecolor")
        self.assertIn("\033[48;2;227;237;245m", shown)
        self.assertEqual(re.sub("\033[^m]*m", "", shown).split()[:9], list("3.3.5.3.3"))
        self.assertIn("\033[48;5;", self.on_terminal())
        self.assertNotIn("\033", self.on_terminal(NO_COLOR="1", COLORTERM="truecolor"))


class Png(CommandTest):
    def image(self, problem: str, text: str, *options: str) -> Image:
        self.floodbench(["show", problem, "--out", "a b.png", *options], text=text)
        return Image((self.work / "a b.png").read_bytes())

    def test_walls_darken_with_their_value_and_carry_it(self) -> None:
        image = self.image("walls", WALLS)
        self.assertEqual((image.width, image.height, image.cell(0, 1)), (96, 96, OPEN))
        self.assertEqual(image.cell(0, 0), image.cell(2, 2))
        self.assertLess(lightness(image.cell(1, 1)), lightness(image.cell(0, 0)))
        digit = ["".join(".#"[image.pixel(45 + 2 * x, 43 + 2 * y) != image.cell(1, 1)]
                         for x in range(3)) for y in range(5)]
        self.assertEqual(digit, ["###", "#..", "###", "..#", "###"])

    def test_ward_lights_what_is_visible(self) -> None:
        image = self.image("ward", WARD)
        lit = ["".join("#."[lightness(image.cell(row, col)) > 300] for col in range(4))
               for row in range(3)]
        self.assertEqual(lit, ["..##", ".##.", "##.."])
        self.assertEqual(image.cell(2, 3), RED)

    def test_swans(self) -> None:
        image = self.image("swans", LAKE)
        self.assertEqual([image.cell(0, col) for col in range(7)], [WHITE, *[ROUTE] * 5, WHITE])
        self.assertEqual(image.cell(2, 3), WATER)
        self.assertLess(lightness(image.cell(1, 1)), lightness(image.cell(1, 0)))

    def test_a_region_has_one_colour(self) -> None:
        apart = self.image("label", DIAGONAL)
        joined = self.image("label", DIAGONAL, "--connectivity", "8")
        self.assertEqual(apart.cell(0, 1), NIGHT)
        self.assertEqual(len({NIGHT, apart.cell(0, 0), apart.cell(1, 1)}), 3)
        self.assertEqual(joined.cell(0, 0), joined.cell(1, 1))

    def test_a_huge_grid_is_averaged(self) -> None:
        region = self.image("label", DIAGONAL).cell(0, 0)
        image = self.image("label", "1 4096\n" + "11" + "00" + "10" + "0" * 4090 + "\n")
        self.assertEqual((image.width, image.height), (2048, 16))
        self.assertEqual((image.pixel(0, 15), image.pixel(1, 0)), (region, NIGHT))
        self.assertTrue(lightness(NIGHT) < lightness(image.pixel(2, 0)) < lightness(WHITE) / 2)

    def test_standard_output(self) -> None:
        self.image("walls", WALLS)
        piped = self.floodbench(["show", "walls", "--out", "-"], text=WALLS).stdout
        self.assertEqual(piped, (self.work / "a b.png").read_bytes())

    def test_slices_of_a_volume(self) -> None:
        volume = "3 2 2\n10\n00\n00\n01\n10\n00\n"
        shown = subprocess.run([FLOODBENCH, "show", "label", "--width", "7"], input=volume,
                               text=True, capture_output=True, check=True).stdout
        self.assertEqual([line.rstrip() for line in shown.splitlines()[:5]],
                         ["a. ..", ".. .b", "", "c.", ".."])
        self.assertIn("3 regions, 6-connected; layers 1 to 3", " ".join(shown.split()))
        image = self.image("label", volume)
        self.assertEqual((image.width, image.height, image.cell(0, 3)), (160, 160, NIGHT))
        self.assertNotEqual(image.cell(1, 4), NIGHT)

    def test_refusals_lose_nothing(self) -> None:
        self.image("label", DIAGONAL)
        (self.work / "mine.png").write_bytes((self.work / "a b.png").read_bytes() + b"mine")
        cases: list[tuple[list[str], int, str]] = [
            (["walls", "--out", "mine.png"], 2, "mine.png"),
            (["walls", "--connectivity", "8"], 2, "--connectivity"),
            (["label", "a b.png", "--out", "./a b.png"], 2, "overwrite the input"),
            (["swans", "--out", "a b.png"], 2, ":2:1:"),
            (["walls", "--out", "walls.txt"], 2, ".png"),
            (["walls", "--out", "nowhere/a.png"], 3, "nowhere/a.png"),
            (["walls", "--width", "0"], 2, "--width"),
            (["walls", "one", "two"], 2, "'two'"),
            ([], 2, "ward"),
        ]
        for arguments, status, cause in cases:
            self.assertIn(cause, self.refusal(["show", *arguments], status, WALLS))


if __name__ == "__main__":
    unittest.main()
