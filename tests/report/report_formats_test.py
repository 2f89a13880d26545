"""The report on the stored folders of each format, and on what only format 2 can record."""

import re
import unittest
from xml.etree import ElementTree

from folders import AUTO, BFS, FORMAT_2, ROOT, CommandTest, Contender, Run, read_csv

STORED = ROOT / "tests/timing"
ONE_THREAD = Contender("auto")

FORMAT_2_LINES = {
    "one thread meets one, and two meet the best count on each input": [
        "| walls 100x100 | auto | 100 µs | 10.0 | 4.00x | 3.00x | 1.50x (open) | 4.00x | 2.00x |",
        "| walls 100x100 | auto x2 | 50.0 µs | 5.00 | 8.00x | 4.90x | 3.00x (open) | 6.00x | "
        "3.00x |"],
    "data sets": [
        "| label on 2 data sets, 4-connected | auto | 20.0 µs | 2.00 | 25.2x | 5.00x | "
        "5.00x (scans/page.png) | | |",
        "| scans | 2 | **10.0 µs** | 20.0 µs | 100 µs | 200 µs |",
        "| cells | 1 | **10.0 µs** | 20.0 µs | 100 µs | 3.20 ms |",
        "| all files | 3 | **10.0 µs** | 20.0 µs | 100 µs | 504 µs |",
        "**Left out.** 1 input or program could not be used.",
        "| scans/torn.png | the file ends early |"],
    "wide cells are apart": [
        "<details><summary>label 100x100, 4-connected, many-valued, 16-bit</summary>",
        "| instances | **300 µs** | out-of-memory | unsupported |"],
    "too many threads cost the rank": [
        "| spans | | | | | | | | over-threads on 1 |",
        "| spans | label 100x100, blobs | over-threads | used 2 threads, of 1 granted |"],
    "sweeps": [
        "| reach | bfs | spans |", "| 64 | 200 µs | 100 µs |", "| 10000x1 | 100 µs | 200 µs |",
        "| worst aspect ratio, against bfs | 0.500x (0.486–0.514, open 10000x1) | |"],
    "a projection is no curve of the sweep": [
        "| threads | auto |", "| walls 100x100, maze | up to 16 | 12.5 µs | 8.00x (7.78–8.23) |"],
    "phases": [
        "| name | density | time | in copy | in fill | in link | in write | sum |",
        "| bfs | 0.5 | 200 µs | 5% | 95% | | | 100% |",
        "| auto | 0.5 | 20.0 µs | | | 75% | 20% | 95% |"],
    "counters": [
        "| name | density | time | simulated instructions | simulated branch misses | "
        "simulated cache misses |",
        "| bfs | 0.5 | 200 µs | 40.0 | 0.500 | 0 |"],
    "the run": [
        "| method | first |", "| OpenCV | 5.0 |",
        "| spans | fill.so | 00000000deadbeef | reach=64 | avx2 |"],
}

CHART_TEXTS = {
    "data-sets": {"label on data set scans, 4-connected", "label on data set cells, 4-connected"},
    "aspect": {"columns / rows", "1/10000", "1", "10000"},
    "parameter": {"reach", "spans"},
    "phases": {"bfs on label 100x100, noise", "copy", "fill", "link", "write", "200 µs"},
    "counters": {"kernel time (log scale)", "simulated branch misses per cell (log scale)"},
}


class Formats(CommandTest):
    def test_format_1_was_timed_warm(self) -> None:
        text = self.report(STORED / "format-1", "--subject", "auto")
        self.assertIn("Kernel times are warm", text)
        self.assertIn("means of warm calls", (self.work / "run/tables/headline.tex").read_text())
        self.assertRegex(text, r"\| walls 100x100 \| auto x2 \| 2.00 µs \| 0.200 \| 4.00x \|")

    def test_format_2(self) -> None:
        text = self.report(STORED / "format-2", "--subject", "auto")
        self.assertIn("Kernel times are first calls", text)
        for subject, lines in FORMAT_2_LINES.items():
            with self.subTest(subject):
                self.assertEqual(set(lines) - set(text.splitlines()), set())
        for name, texts in CHART_TEXTS.items():
            drawn = ElementTree.parse(self.work / f"run/charts/{name}.svg").getroot().itertext()
            self.assertEqual(texts - {words.strip() for words in drawn}, set(), name)
            self.assertIn(f"charts/{name}.svg)", text)
        self.assertIn("\n| scans/old/page.png", text)
        self.assertNotIn("\n| scans/old/page.png", re.sub("(?s)<details>.*?</details>", "", text))

    def test_format_2_must_name_its_method(self) -> None:
        run = Run(**FORMAT_2)
        del run.facts["method"]
        self.assertIn('"method"', self.refusal(["report", run.save(self.work / "run")]))

    def test_another_baseline(self) -> None:
        run = Run(**{**FORMAT_2, "baseline": "mine"})
        run.add("walls", "open", {BFS: 8, AUTO: 1, Contender("mine", role="plugin"): 3})
        self.assertIn("| auto x2 | 1.00 ms | 1.00 | 3.00x |", self.report(run))
        speedups = {row["name"]: row["vs mine (x)"]
                    for row in read_csv(self.work / "run/tables/rankings.csv")}
        self.assertEqual(speedups, {"auto x2": "3", "mine": "1", "bfs": "0.375"})

    def test_labels_alone_are_never_ranked(self) -> None:
        run = Run(**{**FORMAT_2, "with_stats": True})
        run.add("label", "open", {BFS: 9, ONE_THREAD: 3,
                                  Contender("labels-alone", role="labels-alone"): 2})
        text = self.report(run)
        self.assertIn("with statistics.** auto is fastest", text)
        self.assertIn("| auto | 3.00 ms | 3.00 | 3.00x | 3.00x (open) | 1.50x |", text)

    def test_a_mean_over_some_files_is_not_shown(self) -> None:
        run = Run(**FORMAT_2)
        for name, time in ("a", 1.0), ("b", "unsupported"):
            run.add("label", name, {BFS: 4, ONE_THREAD: time}, from_file=True, data_set="mine")
        self.assertIn("| mine | 2 | **4.00 ms** | unsupported on 1 |",
                      self.report(run))

    def test_a_described_problem_keeps_its_name_and_limits(self) -> None:
        limits = {"name": "../isles", "judge_side": 50, "time_limit_ms": 3000, "memory_limit_mb": 9}
        run = Run(**{**FORMAT_2, "mode": "race", "method": "", "described": limits})
        run.add("../isles", "open", {Contender("./a.out", 0, "command", "process"): 100}, 50)
        self.assertIn("../isles 50x50", self.report(run))
        row, = read_csv(self.work / "run/tables/rankings.csv")
        self.assertEqual(row["time limit / slowest (x)"], "30")
        self.assertEqual({path.parent.name for path in self.work.rglob("*isles*")},
                         {"figures", "tables"})


if __name__ == "__main__":
    unittest.main()
