"""pdflatex sets every table without an error, and none runs over the page."""

import os
import re
import subprocess

from folders import FORMAT_2, ROOT, CommandTest, Contender, Run, main_with

PLAIN = r"\documentclass{article}"
TWO_COLUMNS = r"\documentclass[twocolumn]{article}\usepackage{graphicx}\sloppy"


class Latex(CommandTest):
    def complaints(self, preamble: str, body: str = "") -> list[str]:
        for table in sorted(self.work.glob("run/tables/*.tex")):
            body += "" if "_" in table.name else f"\\input{{run/tables/{table.name}}}\n"
        (self.work / "all.tex").write_text(f"{preamble}\\begin{{document}}{body}\\end{{document}}")
        done = subprocess.run(
            ["pdflatex", "-draftmode", "-interaction=nonstopmode", "-no-shell-escape", "all.tex"],
            cwd=self.work, env={**os.environ, "TEXMFVAR": str(self.work)}, capture_output=True,
            text=True, errors="replace", check=False)
        self.assertEqual(done.returncode, 0, done.stdout[-2000:])
        return re.findall(r"(?m)^Overfull.*|Float too large.*|.*multiply.defined.*", done.stdout)

    def test_the_check_sees_a_table_that_is_too_large(self) -> None:
        found = self.complaints(PLAIN, r"\begin{table}\rule{400pt}{600pt}\end{table}")
        self.assertEqual([line.split()[0] for line in found], ["Overfull", "Float"])

    def test_the_recorded_run(self) -> None:
        self.report(ROOT / "results")
        self.assertTrue((self.work / "run/tables/scaling.tex").exists())
        self.assertEqual(self.complaints(PLAIN), [])

    def test_experiments(self) -> None:
        self.report(ROOT / "tests/timing/format-2")
        self.assertEqual(self.complaints(PLAIN), [])
        self.assertEqual(self.complaints(TWO_COLUMNS), [])
        floats = (self.work / "run/tables/headline.tex").read_text().split(r"\begin{table}")[1:]
        self.assertEqual([r"walls 100x100 & auto x2 &" in part for part in floats], [True, True])

    def test_many_contenders_with_long_names(self) -> None:
        run = Run(**FORMAT_2, command="x" * 3000)
        plugins = [Contender(letter * 40, role="plugin") for letter in "WmM@0_%&\\~^{é"]
        for index in range(50):
            run.add("label", f"{index}/" + "W#$" * index, dict.fromkeys(plugins, 1.0 + index),
                    from_file=True, data_set="W" * 60)
        self.report(run)
        self.assertEqual(self.complaints(PLAIN), [])


if __name__ == "__main__":
    main_with("pdflatex")
