"""The report's figures and sentences, on runs whose answers are worked out by hand."""

import unittest
from xml.etree import ElementTree

from folders import AUTO, BFS, FLOOR, FORMAT_2, NAIVE, CommandTest, Contender, Run, read_csv

OPENCV, OPENCV_2 = Contender("opencv", 1, "peer"), Contender("opencv", 2, "peer")
ROWSWEEP, ROWSWEEP_2 = Contender("rowsweep"), Contender("rowsweep", 2)
CONTEST, SOLVE = Contender("contest", 1, "contest", "process"), AUTO._replace(kind="process")


def full_run() -> Run:
    run = Run(mode="full")
    run.add("swans", "open", {BFS: 8, ROWSWEEP: 8, ROWSWEEP_2: 5, AUTO: 1, OPENCV: 2, OPENCV_2: 3,
                              FLOOR: 0.1, CONTEST: 30, SOLVE: 5}, 1500)
    run.add("swans", "maze", {BFS: 8, ROWSWEEP: 3.2, ROWSWEEP_2: 2, AUTO: 4, OPENCV: 40,
                              OPENCV_2: 32, FLOOR: 0.1, CONTEST: 60, SOLVE: 10}, 1500)
    run.add("swans", "open", {BFS: 1, AUTO: 1}, 1000)
    run.add("label", "open", {BFS: 9, AUTO: 1, OPENCV: 5})
    run.add("label", "open", {BFS: 1, AUTO: 1}, 1500)
    run.add("label", "letters", {BFS: 1, AUTO: 1}, many_valued=True)
    run.add("label", "open", {BFS: 7, AUTO: 1, OPENCV: 2.5}, connectivity=8)
    run.add("label", "a.map", {BFS: 7, AUTO: 1, OPENCV: 3}, from_file=True)
    run.add("label", "a.map", {BFS: 7, AUTO: 1, OPENCV: 3.5}, from_file=True, connectivity=8)
    for side, naive in (100, 1.0), (200, 16.0), (400, 256.0), (800, 0.0):
        run.add("swans", "solid", {AUTO: side**2 / 1e5, NAIVE: naive or "timeout"}, side,
                sweep="size", position=side**2)
    for name, times in ("open", (1, 11)), ("maze", (2, 26)):
        for side, time in zip((1000, 3162), times):
            run.add("swans", name, {AUTO: time, FLOOR: side / 1e4}, side, sweep="scaling",
                    position=side**2)
    for step in 1, 2:
        run.add("label", "noise", {AUTO: step}, sweep="density", position=step / 4)
        run.add("label", "noise", {AUTO: step}, sweep="grain", position=step)
    run.add("label", "noise", {ROWSWEEP: 2, ROWSWEEP_2: 1}, sweep="threads", position=0)
    run.add("swans", "solid", {AUTO: 2.5}, sweep="strip", position=10**6, rows=1, cols=10**6)
    return run


class Figures(CommandTest):
    def column(self, table: str, key: str, title: str) -> dict[str, str]:
        rows = read_csv(self.work / f"run/tables/{table}.csv")
        return {row[key]: row[title] for row in rows if row[title]}

    def test_a_full_run(self) -> None:
        text = self.report(full_run())
        self.assertEqual(self.column("ratios", "measure", "swans 1500x1500"), {
            "kernel, against opencv": "4",
            "kernel, against bfs": "4",
            "kernel, worst input, against the faster of bfs and opencv": "2",
            "whole process, against the contest program": "6",
            "peak memory of that process": "3145728",
            "cost of ten times the cells, worst pattern": "13",
            "time on a grid of one row": "2500000",
        })
        self.assertEqual(self.column("gains", "inputs", "rowsweep (x)"),
                         {"swans 1500x1500; 2 threads": "1.6"})
        label = self.column("ratios", "measure", "label 1000x1000, 4-connected (x)")
        self.assertEqual([figure for row, figure in label.items() if "against opencv" in row],
                         ["5", "2.5", "3", "3.5"])
        self.assertEqual(self.column("growth", "variant", "swans, solid"),
                         {"auto x2": "1", "naive": "2"})
        self.assertIn(
            "| swans 1500x1500 | auto x2 | 2.00 ms | 0.889 | 4.00x | 4.00x | 2.00x (open) | "
            "6.00x |", text)
        self.assertRegex(
            text, r"auto x2 is fastest: 2.00 ms \(1.99–2.01\) by geometric mean over 2 patterns. "
                  r"It is 1.58x \S+ as fast as rowsweep x2 and 4.00x \S+ as fast as bfs. It is "
                  r"first or tied for first on 1 of 2, and loses to rowsweep x2 on maze.")
        self.assertRegex(text, r"\| swans \| auto x2 \| maze \| 13.0x \S+ \| 3.16x \| 4.11x")
        self.assertRegex(text, r"takes 20.0x \S+ on swans")
        self.assertIn("| maze | 4.00 ms | **2.00 ms** | 3.20 ms |", text)

        charts = {path.stem: "".join(ElementTree.parse(path).getroot().itertext())
                  for path in (self.work / "run/charts").iterdir()}
        self.assertEqual(set(charts), {"headline", "inputs-swans", "inputs-label", "size",
                                       "density", "grain", "threads", "floor", "processes",
                                       "overview", "problems", "speedup", "efficiency"})
        for name in charts:
            self.assertIn(f"charts/{name}.svg)", text)
        for words in "speed-up over bfs", "4.00x", "9.00x", "opencv x2":
            self.assertIn(words, charts["headline"])
        for words in "10 ms", "256", "naive":
            self.assertIn(words, charts["size"])

    def test_scaling_owns_up_to_a_timeout(self) -> None:
        run = full_run()
        run.add("swans", "comb", {AUTO: 1}, 1000, sweep="scaling", position=1000**2)
        run.add("swans", "comb", {AUTO: "timeout"}, 3162, sweep="scaling", position=3162**2)
        text = self.report(run)
        self.assertIn("| auto x2 | maze (of those that finished) |", text)
        self.assertRegex(text, r"ten times the cells, worst pattern \| timeout \(comb\)")

    def test_a_tie_has_no_winner(self) -> None:
        run = Run()
        run.add("walls", "open", {BFS: 1.005, AUTO: 1})
        text = self.report(run)
        self.assertIn("auto x2 and bfs are tied for fastest", text)
        self.assertNotIn("is fastest", text)
        self.assertRegex(text, r"\| 1.00 ms \| 1.00 \| 1.0\dx \(tied\) \|")
        self.assertIn("| open | **1.00 ms** | **1.00 ms** |", text)

    def test_a_sentence_tells_thread_counts_apart(self) -> None:
        run = Run()
        run.add("walls", "open", {BFS: 4, ROWSWEEP: 1, ROWSWEEP_2: 2})
        self.assertRegex(self.report(run), r"one-thread rowsweep is fastest.* as fast as bfs")

    def test_the_default_variant_is_quoted_where_it_loses(self) -> None:
        run = Run()
        run.add("walls", "open", {BFS: 1, AUTO: 2})
        text = self.report(run)
        self.assertIn("bfs is fastest", text)
        self.assertIn("| auto x2 | 2.00 ms | 2.00 | 0.500x |", text)

    def test_failures_are_never_ranked(self) -> None:
        run = Run()
        run.add("walls", "open", {NAIVE: 0.5, BFS: 100, AUTO: 0.001})
        run.add("walls", "maze", {NAIVE: "timeout", BFS: 100, AUTO: "wrong"}, detail="row 3")
        text = self.report(run)
        self.assertEqual(self.column("rankings", "name", "rank"), {"bfs": "1"})
        self.assertEqual(self.column("rankings", "name", "time note"), {"naive": "lower bound"})
        for words in ("bfs alone has a time on every input", "| auto x2 | wrong |", "&gt;31.6 ms",
                      "&lt;3.16x", "| walls 1000x1000, maze | wrong | row 3 |"):
            self.assertIn(words, text)
        self.assertNotIn("# The default variant", text)

    def test_a_ratio_says_when_it_misses_inputs(self) -> None:
        run = Run()
        run.add("walls", "open", {BFS: 4, AUTO: 1})
        run.add("walls", "maze", {BFS: "timeout", AUTO: 1})
        self.assertIn("4.00x (1 of 2 patterns)", self.report(run))

    def test_nothing_is_said_of_what_did_not_run(self) -> None:
        run = Run(**FORMAT_2)
        run.add("walls", "open", {Contender("auto"): [1.0], OPENCV: [2.0]})
        text = self.report(run)
        self.assertIn("worst input, vs opencv |", text)
        for words in "bfs", "floor", " x2", "timeout", "best count", "typical sample", "tied when":
            self.assertNotIn(words, text)

    def test_a_speed_up_in_a_ranking_says_when_it_misses_inputs(self) -> None:
        run = Run()
        run.add("walls", "open", {BFS: 4, AUTO: 1})
        run.add("walls", "maze", {BFS: "timeout", AUTO: 1})
        self.report(run)
        self.assertEqual(self.column("rankings", "name", "vs bfs note")["auto x2"],
                         "1 of 2 patterns")

    def test_strips_are_those_that_ran_or_else_a_limit(self) -> None:
        run = Run(**FORMAT_2)
        for name, allowed in ("open", 64), ("maze", 15):
            run.add("walls", name, {Contender("auto"): 8, Contender("projection", allowed,
                                                                    "projection"): 1},
                    sweep="threads", position=0)
        run.last_measurement["strips"] = 15
        self.report(run)
        self.assertEqual(list(self.column("projection", "input", "strips").values()),
                         ["up to 64", "15"])

    def test_a_doubtful_run_says_so(self) -> None:
        run = Run(interrupted=True, other_load=1.5)
        run.add("ward", "open", {BFS: [2.0], AUTO: [1.0]})
        run.add("ward", "gone-since", {BFS: [2.0]})
        text = self.report(run)
        for words in ("was interrupted", "was noisy", "1.50 cores busy", "In 3 of 3 measurements",
                      "not run on 1"):
            self.assertIn(words, text)

    def test_runs_with_next_to_nothing(self) -> None:
        self.assertIn("No measurements", self.report(Run(interrupted=True)))
        run = Run(mode="race")
        run.add("walls", "open", {Contender("./a.out", 0, "command", "process"): "crash"})
        self.assertIn("nothing is ranked", self.report(run))

    def test_a_race_shows_the_margin_to_the_limit(self) -> None:
        run = Run(mode="race")
        slow, fast = (Contender(name, 0, "command", "process") for name in ("./slow", "./fast"))
        run.add("swans", "open", {slow: 500, fast: 10})
        self.assertIn("./fast is fastest", self.report(run))
        self.assertEqual(self.column("rankings", "name", "time limit / slowest (x)"),
                         {"./fast": "100", "./slow": "2"})
        self.assertTrue((self.work / "run/charts/headline.svg").exists())


if __name__ == "__main__":
    unittest.main()
