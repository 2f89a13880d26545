"""Results folders with made-up times, and running floodbench on them."""

import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

FLOODBENCH = Path(os.environ["FLOODBENCH_BUILD"]) / "floodbench"
ROOT = Path(__file__).resolve().parents[2]
MS = 1_000_000
FORMAT_2 = {"format_version": 2, "method": "first", "baseline": "bfs", "with_stats": False}
FORMAT_3 = {
    **FORMAT_2, "format_version": 3, "opencv_version": "", "counters": "", "sockets": 1,
    "threads_per_core": 2, "caches": "L2 1 MiB", "memory_bytes": 8 << 30, "governor": "performance",
    "affinity": "0-3", "placement": "spread", "build_hash": "0" * 16, "cores": 4, "sittings": [],
    "plugins": [], "skipped": []}


class Contender(NamedTuple):
    name: str
    threads: int = 1
    role: str = "variant"
    kind: str = "kernel"


AUTO, BFS, NAIVE = Contender("auto", 2), Contender("bfs"), Contender("naive")
FLOOR = Contender("floor", role="floor")

# Milliseconds, a list of samples in milliseconds, or a status.
Outcome = float | list[float] | str


class Run:
    """A time of t stands for five samples within 1% of t, and a timeout for one at 2 s."""

    def __init__(self, **facts: object) -> None:
        texts = "command version commit flags system benchmark_version hyperfine_version"
        self.facts: dict[str, object] = {
            **dict.fromkeys(texts.split(), ""),
            "format_version": 1, "mode": "bench", "date": "2026-01-31T12:00:00Z",
            "compiler": "gcc 12", "cpu": "Test CPU", "isa": "avx2", "default_variant": "auto",
            "cores": 2, "seconds": 1.0, "other_load": 0.0, "interrupted": False, **facts,
        }
        self.contenders: list[Contender] = []
        self.cases: list[dict[str, object]] = []
        self.last_measurement: dict[str, object] = {}

    def measurement(self, who: Contender, outcome: Outcome, detail: str) -> dict[str, object]:
        entry: dict[str, object] = {"contender": self.contenders.index(who)}
        if isinstance(outcome, str):
            return {**entry, "status": outcome, "detail": detail, "limit_ns": 2000 * MS}
        if not isinstance(outcome, list):
            outcome = [outcome * factor for factor in (0.99, 0.995, 1, 1.005, 1.01)]
        samples = [round(time * MS) for time in outcome]
        return {**entry, "status": "ok", "samples_ns": samples, "peak_memory": 3 << 20}

    def add(self, problem: str, name: str, outcomes: Mapping[Contender, Outcome],
            side: int = 1000, detail: str = "", **facts: object) -> None:
        self.contenders += [who for who in outcomes if who not in self.contenders]
        label = {"connectivity": 4, "many_valued": False} if problem == "label" else {}
        measurements = [self.measurement(who, outcomes[who], detail)
                        for who in self.contenders if who in outcomes]
        self.last_measurement = measurements[-1]
        self.cases.append({
            "problem": problem, "input": name, "from_file": False, "rows": side, "cols": side,
            "seed": "1", "hash": "0" * 16, **label, **facts,
            "measurements": measurements,
        })

    def save(self, folder: Path) -> Path:
        folder.mkdir(exist_ok=True)
        samples = {"contenders": [who._asdict() for who in self.contenders], "cases": self.cases}
        (folder / "samples.json").write_text(json.dumps(samples))
        (folder / "run.json").write_text(json.dumps(self.facts))
        return folder


def snapshot(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes()
            for path in folder.rglob("*") if path.is_file()}


def markdown_of(folder: Path) -> str:
    """The main page, then the pages of details."""
    pages = [folder / "README.md", *sorted(folder.glob("pages/*.md"))]
    return "".join(page.read_text(encoding="utf-8") for page in pages)


def read_csv(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as stream:
        return list(csv.DictReader(stream, strict=True))


class CommandTest(unittest.TestCase):
    """Each test works in an empty folder of its own."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="report test ")
        self.addCleanup(scratch.cleanup)
        self.work = Path(scratch.name)

    def floodbench(self, arguments: Sequence[str | Path], status: int = 0, text: str = "",
                   **environment: str) -> subprocess.CompletedProcess[bytes]:
        done = subprocess.run([FLOODBENCH, *arguments], input=text.encode(), cwd=self.work,
                              env={**os.environ, **environment}, capture_output=True, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def refusal(self, arguments: Sequence[str | Path], status: int = 2, text: str = "") -> str:
        """The message of a command that fails, and changes nothing."""
        before = snapshot(self.work)
        done = self.floodbench(arguments, status, text)
        self.assertEqual(done.stdout, b"")
        self.assertEqual(snapshot(self.work), before)
        return done.stderr.decode()

    def report(self, run: Run | Path, *options: str) -> str:
        """Reports on a run or on a stored folder's data in "run", and returns the Markdown."""
        folder = self.work / "run"
        if isinstance(run, Run):
            run.save(folder)
        else:
            folder.mkdir()
            for name in "run.json", "samples.json":
                shutil.copy(run / name, folder)
        self.floodbench(["report", folder, *options])
        return markdown_of(folder)


def main_with(program: str) -> None:
    if not shutil.which(program):
        print(f"SKIP: {program} is not installed")
        sys.exit(77)
    unittest.main()
