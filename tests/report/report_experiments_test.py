"""Scaling, tuning, and runs that were resumed or merged, on times with known answers."""

import unittest

from folders import BFS, FLOOR, FORMAT_3, MS, CommandTest, Contender, Run, read_csv

MINE = Contender("mine", role="plugin")


def on(who: Contender, threads: int) -> Contender:
    return who._replace(threads=threads)


class Experiments(CommandTest):
    def rows(self, file: str, *titles: str) -> list[tuple[str, ...]]:
        return [tuple(row[title] for title in titles)
                for row in read_csv(self.work / f"run/{file}.csv")]

    def test_strong_scaling(self) -> None:
        run = Run(**FORMAT_3)
        run.add("label", "noise", {BFS: 9, MINE: 8, on(MINE, 2): 5, FLOOR: 1, on(FLOOR, 2): 0.8,
                                   on(MINE, 8): 4}, sweep="threads", position=0)
        run.last_measurement.update(fewest_threads=4, most_threads=6)
        text = self.report(run)
        self.assertEqual(
            self.rows("figures/speedup_label-1000x1000-noise", "series", "threads",
                      "speed-up over 1 thread (x)"),
            [("ideal", "1", "1"), ("ideal", "8", "8"), ("mine", "1", "1"), ("mine", "2", "1.6"),
             ("mine", "8", "2"), ("parallel copy", "1", "1"), ("parallel copy", "2", "1.25")])
        self.assertRegex(
            text, r"\| mine \| 8 \| 4 to 6 \| \*\*4.00 ms\*\* \| 4.00 \| 2.00x \S+ \| 25% \|")
        self.assertIn("More threads than cores", text)
        self.assertIn("charts/overview.svg", text.split("## Contents")[0])
        self.assertIn("| caches | L2 1 MiB |", text)

    def test_weak_scaling_counts_the_cells(self) -> None:
        run = Run(**FORMAT_3)
        for threads, rows, time in (1, 1000, 4), (4, 3000, 6):
            run.add("label", "noise", {on(MINE, threads): time}, rows=rows, sweep="weak",
                    position=threads)
        self.report(run)
        self.assertEqual(self.rows("tables/weak-scaling", "speed-up (x)", "efficiency (%)"),
                         [("1", "100"), ("2", "50")])

    def test_a_gain_stands_beside_the_parallel_copy(self) -> None:
        run = Run(**FORMAT_3)
        run.add("walls", "open", {MINE: 8, on(MINE, 2): 5, FLOOR: 1, on(FLOOR, 2): 0.8})
        self.report(run)
        self.assertEqual(self.rows("tables/gains", "mine (x)", "parallel copy (x)"),
                         [("1.6", "1.25")])
        self.assertIn(("mine", "8"), self.rows("tables/rankings", "name", "time / floor (x)"))
        self.assertIn(("mine on 2 threads, serial share", "25"),
                      self.rows("tables/subject", "measure", "walls 1000x1000"))

    def test_growth_is_set_against_the_floor_on_as_many_threads(self) -> None:
        run = Run(**FORMAT_3)
        for name, own, floor in ("open", 30, 20), ("maze", 24, 12):
            for side, times in (1000, (1, 1, 1)), (3162, (own, 10, floor)):
                run.add("ward", name, dict(zip((on(MINE, 2), FLOOR, on(FLOOR, 2)), times)), side,
                        sweep="scaling", position=side**2)
        self.report(run)
        self.assertEqual(self.rows("tables/tenfold", "worst pattern", "growth / the floor's (x)"),
                         [("maze", "2")])

    def test_words_cross_numbers(self) -> None:
        run = Run(**FORMAT_3)
        for strips, times in (1, (8, 4)), (16, (6, 2)):
            for place, word in enumerate(("plain", "halve")):
                run.add("label", "noise", {MINE: times[place]}, sweep="parameter", series="noise",
                        parameter="find", word=word, position=place + 1, cross_parameter="strips",
                        cross_position=strips)
        text = self.report(run)
        self.assertIn("| strips | find=plain | find=halve |\n| --- | ---: | ---: |\n"
                      "| 1 | 8.00 ms | 4.00 ms |\n| 16 | 6.00 ms | **2.00 ms** |", text)
        self.assertIn("charts/crossed-1.svg", text)
        self.assertEqual(self.rows("tables/best-values", "best value", "slowest / best (x)"),
                         [("find=halve, strips=16", "4")])

    def test_a_sweep_over_a_data_set(self) -> None:
        run = Run(**FORMAT_3)
        for name, side, times in ("a.png", 10, (1.0, 2.0, 0.1)), ("b.png", 20, (16.0, 2.0, 0)):
            for reach, time in zip((1, 2, 4), times):
                run.add("label", name, {MINE: time or "timeout"}, side, from_file=True,
                        data_set="scans", sweep="parameter", parameter="reach", position=reach,
                        series=f"scans/{name}")
        self.report(run)
        self.assertEqual(
            self.rows("tables/best-values", "input", "best value", "time (ns)",
                      "slowest / best (x)"),
            [("label, data set scans", "reach=2", "2000000", "2")])

    def test_threads_over_a_data_set(self) -> None:
        run = Run(**FORMAT_3)
        for name, side, times in ("a.png", 100, (1, 1)), ("b.png", 400, (16, 4)):
            run.add("label", name, dict(zip((MINE, on(MINE, 4)), times)), side, from_file=True,
                    data_set="scans", sweep="threads", position=0, series=f"scans/{name}")
        self.report(run)
        self.assertEqual(self.rows("tables/strong-scaling", "ns per cell", "speed-up (x)"),
                         [("100", "1"), ("50", "2")])

    def test_any_two_sweeps_make_a_heat_map(self) -> None:
        run = Run(**FORMAT_3)
        for step in 1, 2:
            run.add("walls", "maze", {MINE: 4 * step, on(MINE, 2): 3 * step}, sweep="parameter",
                    parameter="reach", position=step, series="maze")
            for side in 10, 20:
                run.add("ward", "noise", {BFS: side * step}, side, sweep="density", series="noise",
                        position=step / 4, cross_parameter="size", cross_position=side**2)
        text = self.report(run)
        self.assertIn("| 1 | 4.00 ms | 8.00 ms |\n| 2 | **3.00 ms** | 6.00 ms |", text)
        self.assertIn("| 10x10 | **10.0 ms** | 20.0 ms |\n| 20x20 | 20.0 ms | 40.0 ms |", text)

    def test_a_ratio_stays_within_one_sitting(self) -> None:
        sitting = {"command": "bench", "date": "2026", "seconds": 1, "other_load": 0}
        run = Run(**{**FORMAT_3, "sittings": [sitting, sitting]})
        run.add("walls", "open", {BFS: 10, MINE: 4})
        run.last_measurement.update(sitting=1, anchor=0, anchor_ns=[20 * MS] * 5)
        self.assertIn("**Resumed.** 1 measurement", self.report(run))
        self.assertEqual(self.rows("tables/headline", "vs bfs (x)"), [("5",)])

    def test_an_interval_covers_the_seeds(self) -> None:
        run = Run(**FORMAT_3)
        for seed, time in enumerate((1, 2, 4)):
            run.add("walls", "noise", {MINE: time}, seed=str(seed))
        self.assertIn("mean of 3 seeds", self.report(run))
        (time, low, high), = self.rows("tables/rankings", "time (ns)", "time low", "time high")
        self.assertTrue(int(low) < MS and int(time) == 2 * MS and int(high) > 4 * MS)

    def test_machines_are_never_averaged(self) -> None:
        first = Run(**{**FORMAT_3, "missing_shards": "2 of 3", "other_machines": 1})
        second = Run(**{**FORMAT_3, "cpu": "Other CPU"})
        first.add("walls", "open", {BFS: 10, MINE: 5})
        second.add("walls", "open", {MINE: 1, BFS: 8})
        second.save(first.save(self.work / "run") / "machine-2")
        text = self.report(first)
        self.assertIn("| CPU | Test CPU | Other CPU |", text)
        self.assertIn("lacks shard 2 of 3", text)
        self.assertRegex(text, r"\| mine \| \*\*5.00 ms\*\* \S+ \| 2.00x \S+ "
                               r"\| \*\*1.00 ms\*\* \(.*\) \| 8.00x")
        self.assertEqual(self.rows("tables/headline", "vs bfs (x)"), [("2",)])
        self.assertEqual(self.rows("machine-2/tables/headline", "vs bfs (x)"), [("8",)])

    def test_own_counters(self) -> None:
        run = Run(**FORMAT_3)
        for name, values in ("open", [1, 2, 90]), ("maze", [10]):
            run.add("walls", name, {BFS: 1, MINE: 1})
            run.last_measurement["counters"] = [{"name": "retries", "values": values}]
        self.report(run)
        self.assertEqual(self.rows("tables/own-counters", "name", "retries"),
                         [("mine, mean of 2 patterns", "6"), ("mine, open", "2"),
                          ("mine, maze", "10")])

    def test_volumes_are_a_group_of_their_own(self) -> None:
        run = Run(**FORMAT_3)
        run.add("label", "sheets", {BFS: 8, MINE: 2}, 100, layers=200, connectivity=26)
        run.add("label", "sheets", {BFS: 8, MINE: 4}, 100, layers=200, connectivity=6)
        run.add("label", "open", {BFS: 1, MINE: 1}, 100)
        text = self.report(run)
        self.assertEqual(self.rows("tables/headline", "problem", "ns per cell"),
                         [("label 100x100, 4-connected", "100"),
                          ("label 200x100x100, 6-connected", "2")])
        for words in "label 200x100x100, 26-connected", "charts/inputs-label-volumes.svg":
            self.assertIn(words, text)


if __name__ == "__main__":
    unittest.main()
