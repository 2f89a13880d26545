"""A package's validator and `floodbench check` agree, on its cases and on damaged copies of them,
and its accepted program gives the answers. Arguments: floodbench, and the problems."""
import random
import subprocess
import sys
import tempfile
from pathlib import Path


def damaged(text, chance):
    place = chance.randrange(len(text))
    other = bytes([chance.choice(text + b"0 \n\r-\0,A")])
    return text[:place] + chance.choice([b"", other, other, other + text[place:][:1]]) + \
        text[place + 1:]


def try_problem(floodbench, problem, folder):
    subprocess.run([floodbench, "gen", problem, "--package", folder, "--size=6x6", "--cases=8"],
                   check=True, stdout=subprocess.DEVNULL)
    accepted, = (folder / "submissions/accepted").iterdir()
    for source, program in (folder / "input_validators/format.c", "validate"), (accepted, "solve"):
        subprocess.run(["cc", source, "-o", folder / program, "-lm"], check=True)
    cases = sorted(folder.glob("data/*/*.in"))
    for case in cases:
        output = subprocess.run([folder / "solve"], input=case.read_bytes(), check=True,
                                stdout=subprocess.PIPE).stdout
        assert output.split() == case.with_suffix(".ans").read_bytes().split(), case

    chance = random.Random(1)
    texts = [text for text in map(Path.read_bytes, cases) if len(text) < 400]
    texts += [damaged(chance.choice(texts), chance) for _ in range(120)]
    paths = [folder / f"{index}.in" for index in range(len(texts))]
    for path, text in zip(paths, texts):
        path.write_bytes(text)
    lines = subprocess.run([floodbench, "check", problem, *paths], stdout=subprocess.PIPE,
                           stderr=subprocess.DEVNULL, errors="replace").stdout.splitlines()
    statuses = [subprocess.run([folder / "validate"], input=text,
                               stderr=subprocess.DEVNULL).returncode for text in texts]
    for path, text, status in zip(paths, texts, statuses):
        assert status == (42 if f"{path}: ok" in lines else 43), (problem, text, status)
    assert set(statuses) == {42, 43}, problem


for name in sys.argv[2:]:
    with tempfile.TemporaryDirectory() as work:
        try_problem(sys.argv[1], name, Path(work) / "package")
