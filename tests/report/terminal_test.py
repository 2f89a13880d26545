"""What bench says in the terminal is true of its run, and agrees with the report."""

import re
import unittest

from folders import FLOODBENCH, CommandTest, markdown_of


class Terminal(CommandTest):
    def bench(self, *options: str) -> str:
        done = self.floodbench(["bench", "walls", "--pattern", "maze", "--size", "40x40",
                                "--rounds", "2", "--kernels-only", "--time-limit", "60",
                                "--out", "run", *options])
        return done.stdout.decode("ascii")

    def test_nothing_is_said_of_what_did_not_run(self) -> None:
        text = self.bench("--variant", "bitset", "--threads", "1")
        self.assertIn("bitset", text)
        for words in "bfs", " x2", '"x2"', "timeout", "opencv":
            self.assertNotIn(words, text)

    def test_the_report_has_the_same_figures(self) -> None:
        text = self.bench("--variant", "bfs,bitset", "--threads", "1")
        self.assertIn("vs bfs", text)
        self.floodbench(["report", "run"])
        report = markdown_of(self.work / "run")
        # Two samples of the same clock reading have no range.
        times = re.findall(r"(?m)^  (?:bfs|bitset|floor) .*? ([\d.]+ [num]?s(?: \(.*?\))?)", text)
        self.assertEqual(len(times), 3)
        for time in times:
            self.assertIn(time, report.replace("**", "").replace("µ", "u").replace("–", "-"))

    def test_it_ends_with_a_lone_plugin(self) -> None:
        plugin = FLOODBENCH.parent / "tests/plugins/strip_union.so"
        done = self.floodbench(["bench", "label", "--pattern", "maze", "--size", "40x40",
                                "--rounds", "2", "--kernels-only", "--variant", "bfs,auto",
                                "--threads", "1", "--time-limit", "60", "--plugin", plugin])
        self.assertRegex(" ".join(done.stdout.decode().split()),
                         r"strips takes .* rank \d of 3. It is .* as bfs and .* as fast as auto")


if __name__ == "__main__":
    unittest.main()
