"""File names, commands and plug-in names stay text in every format."""

import base64
import csv
import re
import unittest
from html.parser import HTMLParser
from xml.etree import ElementTree

from folders import CommandTest, Contender, Run

# A name, then how Markdown and LaTeX must spell it.
NAMES = [
    ("<script>x</script>", "&lt;script&gt;x&lt;/script&gt;",
     r"\textless{}script\textgreater{}x\textless{}/script\textgreater{}"),
    ("\"' onload=x &amp;", "\"' onload=x &amp;amp;",
     r"\texttt{\char34}\textquotesingle{} onload=x \&amp;"),
    ("=SUM(1,2)", r"\=SUM(1,2)", "=SUM(1,2)"),
    ("@a|b*c*_d_", r"@<!-- -->a\|b\*c\*\_d\_", r"@a\textbar{}b{*}c{*}\_d\_"),
    ("`touch made`", r"\`touch made\`", r"\textasciigrave{}touch made\textasciigrave{}"),
    (r"\input{x}%#$^~1", r"\\input{x}%\#\$^\~1",
     r"\textbackslash{}input\{x\}\%\#\$\textasciicircum{}\textasciitilde{}1"),
    ("![a](http://b.c)", r"!\[a\](http\://b.c)", "!{[}a{]}(http://b.c)"),
    ("--www.a :x: %s%n", r"\--www\.a \:x: %s%n", r"-{}-www.a :x: \%s\%n"),
    ("1. é漢字", r"1\. é漢字", "1. é漢字"),
]
UNPRINTABLE, PRINTED = "a\n\x1b[2J\uffff", "a??[2J?"
LONG = "é" * 300


class Page(HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.tags: set[str] = set()
        self.attributes: list[tuple[str, str | None]] = []
        self.texts: set[str] = set()
        self.feed(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.add(tag)
        self.attributes += attrs

    def handle_data(self, data: str) -> None:
        self.texts.add(data)


def svg_texts(svg: bytes) -> set[str]:
    return {text.strip() for text in ElementTree.fromstring(svg).itertext()}


class Names(CommandTest):
    def check_page(self, names: set[str]) -> None:
        page = Page((self.work / "run/report.html").read_text(encoding="utf-8"))
        self.assertLessEqual(names, page.texts)
        self.assertFalse(page.tags & {"script", "link", "iframe", "object"})
        drawn: set[str] = set()
        for key, value in page.attributes:
            self.assertNotRegex(key, "^on")
            if key in ("src", "href"):
                self.assertRegex(value or "", "^(data:|#)")
            if value and value.startswith("data:image/svg"):
                drawn |= svg_texts(base64.b64decode(value.split(",")[1], validate=True))
        self.assertLessEqual(names, drawn)

    def check_tables(self, names: set[str]) -> None:
        fields: set[str] = set()
        for path in (self.work / "run/tables").glob("*.csv"):
            with path.open(newline="", encoding="utf-8") as stream:
                rows = list(csv.reader(stream, strict=True))
            self.assertEqual({len(row) for row in rows}, {len(rows[0])})
            fields.update(*rows)
        self.assertEqual([field for field in fields if re.match(r"\s*[-=+@]", field)], [])
        self.assertLessEqual(names, {field.removeprefix("'") for field in fields})

    def test_names_stay_text(self) -> None:
        names = [name for name, _, _ in NAMES]
        everything = " ".join(names)
        run = Run(mode="race", cpu=everything, command=everything)
        entries = [Contender(name, 0, "command", "process") for name in [*names, UNPRINTABLE, LONG]]
        for name in names:
            run.add("walls", name, {who: 1 + i for i, who in enumerate(entries)}, from_file=True)
        run.add("walls", everything, {entries[0]: "crash"}, 5, detail=everything, sweep="threads",
                position=0)
        markdown = self.report(run)

        latex = (self.work / "run/tables/rankings.tex").read_text(encoding="utf-8")
        for name, in_markdown, in_latex in NAMES[1:]:
            self.assertIn(f"\n| {in_markdown} | ", markdown, name)
            self.assertIn(f"\n{in_latex} & ", latex, name)
        self.assertIn(f"| **{NAMES[0][1]}** |", markdown)
        self.assertIn(f"\\textbf{{{NAMES[0][2]}}}", latex)
        self.assertEqual(set(re.findall(r"<[^>]*>", markdown)),
                         {"<details>", "</details>", "<summary>", "</summary>", "<!-- -->"})
        self.assertNotIn("\x1b", markdown + latex)

        self.check_page({*names, PRINTED})
        self.check_tables({*names, LONG})
        for chart in "headline", "inputs-walls":
            drawn = svg_texts((self.work / f"run/charts/{chart}.svg").read_bytes())
            self.assertLessEqual({*names, PRINTED}, drawn)
            self.assertRegex(" ".join(drawn), "é…é")
        self.assertEqual(list(self.work.rglob("made")), [])


if __name__ == "__main__":
    unittest.main()
