"""results/ stays small."""

import unittest

from folders import ROOT, CommandTest, snapshot

RECORD = ROOT / "results"
# What `floodbench report results` adds to the record, and git ignores.
REBUILT = ("report.html", "tables/inputs.", "figures/", ".previous/")


class Record(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.kept = {name: contents for name, contents in snapshot(RECORD).items()
                     if not name.startswith(REBUILT) and not name.endswith(".tex")}

    def test_it_is_under_3_mb(self) -> None:
        self.assertLess(sum(map(len, self.kept.values())), 3_000_000)


if __name__ == "__main__":
    unittest.main()
