"""Inputs and classes to time, made from a fixed seed."""

import random
from pathlib import Path

from harness import ROOT

HEADER_LISTS = [
    "iostream queue string cstring algorithm",
    "cstdio cstring iostream algorithm queue string vector map",
    "iostream cstring cmath string algorithm queue utility stack",
]
# An edit that makes the right program misbehave, and the verdict that it must then get.
MISBEHAVIOURS = {
    "WA": ("a == goal || level == goal", "a == goal"),
    "CE": ("int main", "int main int"),
    "RE": ("/* start */", "if (goal == 4) return 3;"),
    "TLE": ("/* start */", "while (size[1] == 5 && goal == 4) { volatile int spin = 0; (void)spin; }"),
    "OLE": ("/* start */", 'while (size[1] == 5 && goal == 4) puts("flood flood flood flood");'),
    "MLE": ("/* start */", "while (size[1] == 5 && goal == 4) { volatile char *p = malloc(4000); *p = 1; }"),
}


def cpp_class(folder: Path, students: int, program: Path) -> None:
    """Different right programs. Half include <bits/stdc++.h>, and the rest one of three lists."""
    folder.mkdir()
    lines = program.read_text().splitlines(keepends=True)
    body = "".join(line for line in lines if not line.startswith("#include"))
    for number in range(students):
        headers = "bits/stdc++.h" if number % 2 == 0 else HEADER_LISTS[number // 2 % len(HEADER_LISTS)]
        includes = "".join(f"#include <{name}>\n" for name in headers.split())
        (folder / f"s{number}.cpp").write_text(f"{includes}{body}\nint student_number = {number};\n")


def mixed_class(folder: Path, students: int) -> dict[str, str]:
    """Different C programs, a third of them wrong in every way. Returns the verdict that each must get."""
    right = (ROOT / "submissions/pots/AC/bfs.c").read_text()
    right = right.replace("state / 101 == goal || state % 101 == goal", "a == goal || level == goal")
    right = right.replace("int state = todo[i];", "int state = todo[i], a = state / 101, level = state % 101;")
    right = "#include <stdlib.h>\n" + right.replace("return 1;", "return 1; /* start */")
    kinds = ["AC"] * 33 + ["WA"] * 10 + ["CE"] * 2 + ["RE"] * 2 + ["TLE", "OLE", "MLE"]
    random.Random(1).shuffle(kinds)
    verdicts = {f"s{number}": kinds[number % len(kinds)] for number in range(students)}
    for name, verdict in verdicts.items():
        source = right if verdict == "AC" else right.replace(*MISBEHAVIOURS[verdict])
        (folder / name).mkdir(parents=True)
        (folder / name / "pots.c").write_text(f"{source}\nint {name};\n")
    return verdicts


def random_grid(chance: random.Random, height: int, width: int) -> str:
    """A quarter walls and five KFCs. An open cross through everyone keeps it legal."""
    rows = [chance.choices(".#", weights=(3, 1), k=width) for _ in range(height)]
    lines = chance.sample(range(height), 7)
    for row in rows:
        row[width // 2] = "."
    for line, symbol in zip(lines, "YM@@@@@", strict=True):
        rows[line] = ["."] * width if symbol != "@" or line == lines[2] else rows[line]
        rows[line][chance.randrange(width)] = symbol
    return render(rows)


def winding_grid(chance: random.Random, height: int, width: int) -> str:
    """One path through every second row, with the walkers at its ends and a KFC anywhere on it."""
    rows = [["." if line % 2 == 0 else "#"] * width for line in range(height)]
    for line in range(1, height, 2):
        rows[line][-1 if line % 4 == 1 else 0] = "."
    rows[0][0], rows[(height - 1) // 2 * 2][width // 2] = "Y", "M"
    rows[chance.randrange(2, height - 2, 2)][chance.randrange(width)] = "@"
    return render(rows)


def render(rows: list[list[str]]) -> str:
    return f"{len(rows)} {len(rows[0])}\n" + "".join("".join(row) + "\n" for row in rows)
