"""The report's first screen, its contents and terms, and whom it is about."""

import re
import unittest
from xml.etree import ElementTree

from folders import AUTO, BFS, FLOOR, FORMAT_2, ROOT, CommandTest, Contender, Run, read_csv

MINE, OTHER = Contender("mine", 2, "plugin"), Contender("other", role="plugin")
BITSET = Contender("bitset")


def with_plugins(*plugins: Contender) -> Run:
    run = Run(**FORMAT_2)
    run.add("label", "open", {BFS: 50, AUTO: 1, BITSET: 5, FLOOR: 0.5, **dict.fromkeys(plugins, 4)})
    return run


class Opening(CommandTest):
    def first_screen(self) -> str:
        return (self.work / "run/README.md").read_text(encoding="utf-8").split("## Contents")[0]

    def column(self, table: str, title: str) -> list[str]:
        return [row[title] for row in read_csv(self.work / f"run/tables/{table}.csv")]

    def test_a_full_run_opens_briefly_and_every_link_leads_somewhere(self) -> None:
        self.report(ROOT / "results")
        opening = self.first_screen()
        self.assertLess(len(opening.splitlines()), 40)
        self.assertEqual(re.findall(r"charts/(\w+).svg", opening), ["problems", "overview"])
        folder = self.work / "run"
        for page in folder / "README.md", *folder.glob("pages/*.md"):
            text = page.read_text(encoding="utf-8")
            anchors = ["#" + title.lower().replace(" ", "-")
                       for title in re.findall(r"(?m)^## (.*)", text)]
            for link in re.findall(r"\]\((.*?)\)", text):
                self.assertTrue(link in anchors or (page.parent / link).is_file(), link)
        html = (folder / "report.html").read_text(encoding="utf-8")
        links = re.findall(r'href="#(.*?)"', html)
        self.assertGreater(len(links), 8)
        self.assertEqual(links, re.findall(r' id="(.*?)"', html))

    def test_a_term_is_defined_where_a_page_first_uses_it(self) -> None:
        self.report(with_plugins())
        self.assertIn("x and a number give its threads", self.first_screen())
        self.assertNotIn("floor", self.first_screen())
        page = (self.work / "run/pages/distance-to-the-floor.md").read_text(encoding="utf-8")
        self.assertRegex(page, r"multiple of the floor's time.*\n\n> .*The floor solves nothing")
        self.assertEqual(page.count("The floor solves nothing"), 1)

    def test_a_lone_plugin_is_the_subject(self) -> None:
        self.report(with_plugins(MINE))
        self.assertIn("mine x2 takes 4.00 ms (3.96–4.04), and has rank 2 of 4. It is 12.5x as fast "
                      "as bfs and 0.250x as fast as auto.", self.first_screen())
        self.assertEqual(self.column("headline", "variant"), ["mine x2"])
        self.assertEqual(self.column("headline", "ns per cell"), ["4"])
        self.assertEqual(self.column("winners", "fastest"), ["auto x2"])

    def test_a_subject_that_fails_is_said_to(self) -> None:
        run = with_plugins(MINE)
        run.add("label", "maze", {BFS: 50, AUTO: 1, MINE: "wrong"})
        self.report(run)
        self.assertIn("mine x2 is not ranked: wrong on 1.", self.first_screen())

    def test_the_subject_and_the_rows_can_be_chosen(self) -> None:
        run = with_plugins(MINE, OTHER)
        self.report(run)
        self.assertEqual(self.column("headline", "variant"), ["auto x2"])
        self.report(run, "--subject", "bitset", "--variant", "mine,other")
        self.assertEqual(self.column("headline", "variant"), ["bitset"])
        self.assertEqual(self.column("rankings", "name"),
                         ["mine x2", "other", "bitset", "bfs", "floor"])
        self.assertIn("ranks are among those shown", self.first_screen())
        self.assertFalse((self.work / "run/tables/ratios.csv").exists(), "it is stale")
        for option in "--subject", "--variant":
            self.assertIn("no variant 'min'; it has bfs, auto, bitset, mine, other",
                          self.refusal(["report", "run", option, "min"]))

    def test_eleven_solvers_differ_in_colour_and_in_shape(self) -> None:
        run = Run(**FORMAT_2)
        run.add("walls", "open", {Contender(f"p{i}", role="plugin"): 1 + 5 * i for i in range(11)})
        self.report(run)
        shapes = ElementTree.parse(self.work / "run/charts/headline.svg").findall("{*}defs/*")
        for attribute in "d", "fill":
            self.assertEqual(len({shape.get(attribute) for shape in shapes}), 11)

    def test_each_table_has_a_file_and_a_label_of_its_own(self) -> None:
        run = with_plugins()
        for data_set in "a b", "a/b", "漢":
            run.add("label", "x.png", {BFS: 2}, from_file=True, data_set=data_set)
        self.report(run)
        paths = list(self.work.glob("run/tables/rankings_*.tex"))
        self.assertEqual(len(paths), 5)
        for path in *paths, self.work / "run/tables/headline.tex":
            self.assertEqual(re.findall(r"\\label\{(.*)\}", path.read_text(encoding="utf-8")),
                             [f"tab:{path.stem}"])


if __name__ == "__main__":
    unittest.main()
