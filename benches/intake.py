"""Planning a large class, and what it costs to place programs that have no telling name."""

import json
import time
import zipfile
from functools import partial

from harness import ROOT, Bench, require, show

PROGRAMS = {
    "pots": ["AC/bfs.c", "AC/containers.cpp", "WA/one_way_round.c"],
    "find-a-way": ["AC/bfs.cpp", "AC/bfs.cpp", "WA/start_is_wall.cpp"],
}


def program(problem: str, student: int) -> tuple[str, str]:
    """A student's own copy of one of the project's programs, and its extension."""
    path = ROOT / "submissions" / problem / PROGRAMS[problem][student % len(PROGRAMS[problem])]
    return f"{path.read_text()}\nint student_number = {student};\n", path.suffix


def intake(bench: Bench, students: int = 10_000) -> None:
    print(f"\nThe plan of a Canvas download of {students:,} students with two different programs each")
    with zipfile.ZipFile(bench.work / "canvas.zip", "w", zipfile.ZIP_DEFLATED) as download:
        for student in range(students):
            for number, problem in enumerate(PROGRAMS):
                source, extension = program(problem, student)
                download.writestr(f"student_{student}_{2 * student + number}_{problem}{extension}", source)
    with zipfile.ZipFile(bench.work / "canvas.zip") as download:
        download.extractall(bench.work / "canvas")
    for path in ("canvas.zip", "canvas"):
        started = time.perf_counter()
        plan = bench.bfsjudge("grade", path, "--dry-run")
        seconds = time.perf_counter() - started
        require(f"{students} students, {2 * students} programs to judge" in plan, "the plan lacks programs")
        print(f"  {path:<34}{seconds:9.3f} s {bench.peak_mib('grade', path, '--dry-run'):7.1f} MiB", flush=True)


def nameless(bench: Bench, students: int = 30) -> None:
    for student in range(students):
        for number, problem in enumerate(PROGRAMS):
            source, extension = program(problem, student)
            for folder, name in (("named", problem), ("nameless", f"q{(student + number) % 2 + 1}")):
                (bench.work / folder / f"s{student}").mkdir(parents=True, exist_ok=True)
                (bench.work / folder / f"s{student}" / f"{name}{extension}").write_text(source)
    actions = {
        folder: partial(bench.bfsjudge, "grade", folder, "--jobs", "2", "--json", f"{folder}.json")
        for folder in ("nameless", "named")
    }
    title = f"{students} students with both problems, a third of them wrong, empty cache, 2 jobs"
    show(title, bench.race(actions, before=bench.empty_cache), ours="nameless")
    scores = [
        [row["score"] for row in json.loads((bench.work / f"{folder}.json").read_text())["results"]]
        for folder in actions
    ]
    require(scores[0] == scores[1], "a nameless program got another score")
