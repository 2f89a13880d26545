"""Who shares first place, on a busy machine too."""

import random
import unittest

from folders import AUTO, BFS, NAIVE, CommandTest, Contender, Run, read_csv


class Ties(CommandTest):
    def ranks(self) -> dict[str, int]:
        rows = read_csv(self.work / "run/tables/rankings.csv")
        return {row["name"]: int(row["rank"]) for row in rows}

    def test_a_wild_sample_in_the_leader_ties_nobody(self) -> None:
        for samples in [0.139, 0.14, 8.4], [0.138, 0.139, 0.14, 0.141, 14.0]:
            run = Run()
            run.add("walls", "open", {AUTO: samples, BFS: 0.18, NAIVE: 3.45})
            text = self.report(run)
            self.assertEqual(self.ranks(), {"auto x2": 1, "bfs": 2, "naive": 3})
            self.assertIn("| open | **140 µs** | 180 µs | 3.45 ms |", text)

    def test_an_unsteady_leader_ties_only_those_whom_nobody_beats(self) -> None:
        run = Run()
        run.add("walls", "open", {AUTO: [0.9, 0.95, 1, 3, 3.1], BFS: 1.1, NAIVE: 2})
        text = self.report(run)
        self.assertEqual(self.ranks(), {"auto x2": 1, "bfs": 1, "naive": 3})
        self.assertIn("auto x2 and bfs are tied for fastest", text)
        self.assertIn("| open | **1.00 ms** | **1.10 ms** | 2.00 ms |", text)

    def test_a_loss_counts_though_the_fastest_is_unsteady(self) -> None:
        run = Run()
        run.add("walls", "open", {AUTO: 2, BFS: [0.9, 0.95, 1, 3, 3.1], NAIVE: 1.1})
        run.add("walls", "maze", {AUTO: 1, BFS: 50, NAIVE: 50})
        self.assertIn("first on 1 of 2, and loses to naive on open", self.report(run))

    def test_a_busy_machine(self) -> None:
        """Each has a true time, and one sample in every measurement waits 4 to 16 ms."""
        chance = random.Random(1)
        times = {Contender("auto"): 0.06, AUTO: 0.06, Contender("rowsweep"): 0.4, BFS: 1.0}
        run = Run()
        for index in range(6):
            samples = {who: [time * chance.uniform(1, 1.05) + wait
                             for wait in (0, chance.uniform(4, 16), 0)]
                       for who, time in times.items()}
            run.add("label", f"{index}.png", samples, from_file=True)
        self.report(run)
        self.assertEqual(self.ranks(), {"auto": 1, "auto x2": 1, "rowsweep": 3, "bfs": 4})
        for row in read_csv(self.work / "run/tables/rankings.csv"):
            self.assertLess(float(row["time high"]), 1.3 * float(row["time low"]))


if __name__ == "__main__":
    unittest.main()
