"""Each figure is a PDF file of its own, with its data, its fonts, and names as text."""

import subprocess
import sys

from folders import BFS, FLOODBENCH, FORMAT_2, CommandTest, Contender, Run, main_with, read_csv

NAMES = ["(a\\b) floor", "<é>&%", "Жук"]


class Figures(CommandTest):
    def read(self, *command: str) -> str:
        done = subprocess.run(command, cwd=self.work, capture_output=True, check=True)
        self.assertEqual(done.stderr, b"")
        return done.stdout.decode()

    def test_a_figure_stands_alone(self) -> None:
        run = Run(**FORMAT_2)
        run.add("walls", "open", {BFS: 100, **{Contender(name, role="plugin"): 2 * (i + 1)
                                               for i, name in enumerate(NAMES)}})
        self.report(run)
        figure = "run/figures/headline_walls-1000x1000"
        text = self.read("pdftotext", f"{figure}.pdf", "-")
        for words in *NAMES, "50.0x", "speed-up over bfs":
            self.assertIn(words, text)
        fonts = self.read("pdffonts", f"{figure}.pdf").splitlines()[2:]
        self.assertEqual({line.split()[-5] for line in fonts}, {"yes"}, "embedded")
        self.assertRegex(self.read("pdfinfo", f"{figure}.pdf"), r"Pages: +1\n")
        self.assertEqual([list(row.values())[:2] for row in read_csv(self.work / f"{figure}.csv")],
                         [[NAMES[0], "50"], [NAMES[1], "25"], [NAMES[2], "16.67"], ["bfs", "1"]])
        for data in self.work.glob("run/figures/*.csv"):
            self.assertTrue(data.with_suffix(".pdf").exists(), data)


if __name__ == "__main__":
    if not (FLOODBENCH.parent / "libexec/floodbench/pdf.so").exists():
        print("SKIP: floodbench was built without cairo and Pango")
        sys.exit(77)
    main_with("pdftotext")
