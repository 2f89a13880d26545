"""compare passes two folders only if it could judge a case, and says how many it judged."""

import unittest

from folders import AUTO, BFS, FLOOR, FORMAT_2, CommandTest, Outcome, Run


def run_of(auto: Outcome, problem: str = "walls", checksum: str = "0", **facts: object) -> Run:
    run = Run(**{**FORMAT_2, **facts})
    run.add(problem, "open", {BFS: 8, AUTO: auto, FLOOR: 0.1}, hash=checksum * 16)
    return run


class Folders(CommandTest):
    def compare(self, new: Run, status: int, *options: str) -> list[str]:
        run_of(1).save(self.work / "old")
        new.save(self.work / "new")
        done = self.floodbench(["compare", "old", "new", *options], status)
        return done.stdout.decode().splitlines()

    def test_unlike_runs_are_not_judged(self) -> None:
        for reason, new in {"another CPU": run_of(10, cpu="Other CPU"),
                            "another method": run_of(10, method="warm"),
                            "only one has statistics": run_of(10, with_stats=True),
                            "the input differs": run_of(10, checksum="1")}.items():
            with self.subTest(reason):
                lines = self.compare(new, 2)
                self.assertRegex(lines[-1], "^Nothing could be judged.* 0 of 2 cases judged.$")
                self.assertIn(f"inconclusive: {reason}", "\n".join(lines))
                self.assertNotIn("900", "\n".join(lines))

    def test_threads_on_fewer_cores_are_not_judged(self) -> None:
        lines = self.compare(run_of(2, cores=1), 0)
        self.assertRegex(lines[-1], "1 same, 1 inconclusive. 1 of 2 cases judged.$")

    def test_too_few_or_too_unsteady_samples_are_not_judged(self) -> None:
        for samples in [10.0], [0.9, 1, 5, 9, 10]:
            lines = self.compare(run_of(samples), 2, "--variant", "auto")
            self.assertRegex(lines[-1], "^Nothing could be judged.* 0 of 1 case judged.$")

    def test_folders_with_nothing_in_common(self) -> None:
        self.assertIn("0 of 0 cases judged", self.compare(run_of(1, "ward"), 2)[-1])

    def test_an_interval_that_rules_out_a_slowdown_is_a_verdict(self) -> None:
        lines = self.compare(run_of([0.5, 0.6, 0.9, 0.95, 1]), 0, "--variant", "auto")
        self.assertRegex(lines[-1], "^No regression found.* 1 not slower. 1 of 1 case judged.$")

    def test_findings_are_counted(self) -> None:
        self.assertRegex(self.compare(run_of(10), 1)[-1], "^Regression.* 2 of 2 cases judged.$")
        self.assertRegex(self.compare(run_of("wrong", cpu="Other CPU"), 1)[-1],
                         "^Regression.* 1 BROKEN. 1 of 2 cases judged.$")


if __name__ == "__main__":
    unittest.main()
