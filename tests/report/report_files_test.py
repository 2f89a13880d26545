"""What report writes and leaves alone, and what it says when something is missing."""

import shutil
import unittest

from folders import AUTO, BFS, CommandTest, Run, snapshot

HEADLINE = """\
| problem | auto x2 | vs bfs |
| --- | ---: | ---: |
| walls 1000x1000 | 1.24 ms | 6.48x |

Geometric means of warm calls over the inputs. A ratio with "vs" says how many times as fast. \
Test CPU, 2 cores, avx2, gcc 12, 2026-01-31.
"""


class Files(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        run = Run()
        # 1.235 lies on a rounding boundary, where the last bit of exp(log(t)) would show.
        run.add("walls", "maze", {BFS: 8, AUTO: 1.235})
        self.folder = run.save(self.work / "run")

    def test_the_folder_alone_gives_the_same_bytes(self) -> None:
        self.floodbench(["report", "run"])
        first = snapshot(self.folder)
        moved = self.folder.rename(self.work / "moved 'elsewhere'")
        shutil.rmtree(moved / "tables")
        (moved / "README.md").unlink()
        self.floodbench(["report", moved], TZ="Asia/Tokyo", LC_ALL="de_DE.UTF-8",
                        OMP_NUM_THREADS="3", HOME=str(self.work))
        self.assertEqual(snapshot(moved), first)
        self.assertEqual(set(first["files.txt"].decode().splitlines()[1:]),
                         set(first) - {"files.txt", "run.json", "samples.json"})

    def test_only_the_headline_of_a_readme_changes(self) -> None:
        for line_end in b"\n", b"\r\n":
            before = b"# Mine \xff\n`<!-- headline -->`\n<!-- headline -->\n"
            after = b"<!-- /headline -->\nno final line end"
            readme = self.work / "README.md"
            readme.write_bytes((before + b"old\n" + after).replace(b"\n", line_end))
            self.floodbench(["report", "run", "--readme", readme])
            self.assertEqual(readme.read_bytes(),
                             (before + HEADLINE.encode() + after).replace(b"\n", line_end))

    def test_a_readme_needs_its_marks(self) -> None:
        opening, closing = "<!-- headline -->\n", "<!-- /headline -->\n"
        for text in "", opening, closing + opening, opening + opening + closing:
            (self.work / "mine.md").write_text(text)
            self.assertIn("mine.md", self.refusal(["report", "run", "--readme", "mine.md"]))
        self.assertIn("absent.md", self.refusal(["report", "run", "--readme", "absent.md"]))

    def test_other_files_are_never_overwritten(self) -> None:
        for name in "README.md", "report.html", "tables/headline.csv", "charts/headline.svg":
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_text("mine")
            self.assertIn(name, self.refusal(["report", "run"]))
            (self.folder / name).rename(self.folder / f"{name}.mine")
        before = snapshot(self.folder)
        self.floodbench(["report", "run"])
        self.assertLessEqual(before.items(), snapshot(self.folder).items())

    def test_links_are_not_followed(self) -> None:
        self.floodbench(["report", "run"])
        (self.work / "mine").write_text("mine")
        (self.folder / "README.md").unlink()
        (self.folder / "README.md").symlink_to("../mine")
        self.assertIn("symbolic link", self.refusal(["report", "run"]))

    def test_a_damaged_folder_is_named(self) -> None:
        self.floodbench(["report", "run"])
        for name in "run.json", "samples.json":
            whole = (self.folder / name).read_bytes()
            for damaged in whole[:len(whole) // 2], b"", b"[]":
                (self.folder / name).write_bytes(damaged)
                self.assertIn(f"run/{name}", self.refusal(["report", "run"]))
            (self.folder / name).unlink()
            self.assertIn(name, self.refusal(["report", "run"]))
            (self.folder / name).write_bytes(whole)
        self.assertIn("nowhere", self.refusal(["report", "nowhere"]))
        self.assertIn("results folder", self.refusal(["report"]))

    def test_no_other_program_is_needed(self) -> None:
        self.floodbench(["report", "run"], PATH=str(self.work))
        self.assertIn(b"6.48x", (self.folder / "charts/headline.svg").read_bytes())

    def test_an_edited_report_is_kept(self) -> None:
        self.floodbench(["report", "run"])
        with (self.folder / "README.md").open("a") as page:
            page.write("My conclusions.")
        self.assertIn("README.md", self.refusal(["report", "run"]))

    def test_a_copied_folder_keeps_a_readme_that_is_not_the_report(self) -> None:
        self.floodbench(["report", "run"])
        for name, contents in snapshot(self.folder).items():
            (self.work / "copy" / name).parent.mkdir(parents=True, exist_ok=True)
            (self.work / "copy" / name).write_bytes(b"Mine" if name == "README.md" else contents)
        self.assertIn("README.md", self.refusal(["report", "copy"]))
        (self.work / "copy/README.md").write_text("# floodbench results\n\nOf an older version.")
        self.floodbench(["report", "copy"])

    def test_a_file_that_git_has_put_back_is_no_obstacle(self) -> None:
        self.floodbench(["report", "run"])
        before = snapshot(self.folder)
        (self.folder / "README.md").unlink()
        (self.folder / "README.md").write_bytes(before["README.md"])
        self.floodbench(["report", "run"])
        self.assertEqual(snapshot(self.folder), before)

    def test_the_headline_never_goes_into_the_report_itself(self) -> None:
        self.floodbench(["report", "run"])
        (self.folder / "README.md").write_text("<!-- headline -->\n<!-- /headline -->\nMine.")
        self.assertIn("README.md", self.refusal(["report", "run", "--readme", "run/README.md"]))


if __name__ == "__main__":
    unittest.main()
