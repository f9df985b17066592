"""A class as it really comes: a Canvas zip of nameless files in four languages, some wrong and some endless."""

import csv
import random
import shutil
import sys
import zipfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import peers
from harness import ROOT, Action, Bench, require, show

STUDENTS = 100
ENDLESS_LOOPS = 3
# Students out of twenty who write in each language.
LANGUAGES = {"cpp": 8, "py": 5, "c": 4, "java": 3}
# A right program, and an edit that makes it wrong.
PROGRAMS = {
    ("pots", "c"): ("bfs.c", " || state % 101 == goal", ""),
    ("pots", "cpp"): ("bfs.cpp", " || b == C", ""),
    ("pots", "py"): ("bfs.py", "C in state", "C == a"),
    ("pots", "java"): ("Pots.java", " || b == goal", ""),
    ("find-a-way", "c"): ("getchar.c", "map[next] != '#'", "map[next] != '#' && map[next] != 'Y'"),
    ("find-a-way", "cpp"): ("bfs.cpp", "grid[r][c] == '#' ||", "grid[r][c] == '#' || grid[r][c] == 'Y' ||"),
    ("find-a-way", "py"): ("bfs.py", "11 * min(", "11 * max("),
    ("find-a-way", "java"): ("FindAWay.java", "Math.min(best, y[r][c] + m[r][c])", "y[r][c] + m[r][c]"),
}
# The line that makes each program differ from all the others, also once it is compiled.
SIGNATURES = {"c": "int student{};", "cpp": "int student{};", "py": "student{} = 0", "java": "class Student{} {{}}"}
TIME_FACTORS = {"c": 1, "cpp": 1, "py": 5, "java": 3}


@dataclass
class Program:
    student: int
    problem: str
    language: str
    text: str
    is_right: bool


def make_programs(students: int) -> list[Program]:
    chance = random.Random(5)
    turns = [language for language, share in LANGUAGES.items() for _ in range(share)]
    chance.shuffle(turns)
    wrong = set(chance.sample(range(2 * students), 2 * students // 3))
    programs: list[Program] = []
    loops_left = ENDLESS_LOOPS
    for student in range(students):
        language = turns[student % len(turns)]
        for problem in ("pots", "find-a-way"):
            file, old, new = PROGRAMS[problem, language]
            text = (ROOT / "submissions" / problem / "AC" / file).read_text()
            is_right = len(programs) not in wrong
            if not is_right and loops_left and (problem, language) == ("pots", "c"):
                loops_left -= 1
                old, new = "known; i++)", "known;)"
            require(old in text, f"{problem}/{file} no longer holds `{old}`")
            text = text if is_right else text.replace(old, new)
            text += SIGNATURES[language].format(student) + "\n"
            programs.append(Program(student, problem, language, text, is_right))
    require(loops_left == 0, "the class is too small for its endless loops")
    return programs


def write_download(work: Path, programs: list[Program]) -> None:
    with zipfile.ZipFile(work / "canvas.zip", "w", zipfile.ZIP_DEFLATED) as download:
        for number, program in enumerate(programs):
            # Half of the class has the two the other way round.
            name = ("main", "main-1")[(number + program.student) % 2]
            path = f"student{program.student}_{1000 + program.student}_{9000 + number}_{name}.{program.language}"
            download.writestr(path, program.text)
    students = sorted({program.student for program in programs})
    rows = "".join(f"Student{student},{1000 + student},A,\n" for student in students)
    (work / "lab/export.csv").write_text(f"Student,ID,Section,Lab (1)\n{rows}")


def oj_script(work: Path, programs: list[Program]) -> str:
    """Builds and judges two programs at a time, each already known by its problem. It fails on a wrong verdict."""
    for problem in ("pots", "find-a-way"):
        (work / "flat" / problem).mkdir(parents=True)
        for case in (work / "lab/cases" / problem).glob("*/*"):
            shutil.copy(case, work / "flat" / problem)
    for number, program in enumerate(programs):
        folder = work / "oj" / str(number)
        folder.mkdir(parents=True)
        file = PROGRAMS[program.problem, program.language][0]
        (folder / file).write_text(program.text)
        main_class = "Pots" if program.problem == "pots" else "exercises.search.FindAWay"
        build, run = {
            "c": (f"gcc -std=gnu11 -O2 -o program {file}", "./program"),
            "cpp": (f"{peers.COMPILE} -o program {file}", "./program"),
            "py": ("true", f"{sys.executable} {file}"),
            "java": (f"javac -d . {file}", f"java {main_class}"),
        }[program.language]
        checker = "--judge-command ../../checker" if program.problem == "pots" else ""
        judge = f"oj test -c '{run}' -d ../../flat/{program.problem} -t {TIME_FACTORS[program.language]} {checker}"
        expected = 0 if program.is_right else 1
        (folder / "judge.sh").write_text(f"cd {folder} && {build} || exit 9\n{judge} > log 2>&1\n[ $? = {expected} ]\n")
    return "ls oj/*/judge.sh | xargs -P 2 -n 1 sh"


def grade(bench: Bench, programs: list[Program], assignment: str, *reports: str) -> None:
    bench.bfsjudge("grade", "canvas.zip", "--assignment", assignment, "--jobs=2", "--gradebook=filled.csv", *reports)
    with (bench.work / "filled.csv").open() as filled:
        has_full_marks = {int(row["ID"]) - 1000: float(row["Lab (1)"]) == 20 for row in csv.DictReader(filled)}
    wrong = {program.student for program in programs if not program.is_right}
    require(has_full_marks == {program.student: program.student not in wrong for program in programs}, "a wrong mark")


def real(bench: Bench) -> None:
    bench.bfsjudge("init", "lab", "pots", "find-a-way")
    assignment = 'roster = "export.csv"\n' + (bench.work / "lab/assignment.toml").read_text()
    (bench.work / "lab/assignment.toml").write_text(assignment)
    (bench.work / "lab/patient.toml").write_text(assignment.replace("\ngive_up_after", "\n# give_up_after"))
    programs = make_programs(STUDENTS)
    write_download(bench.work, programs)

    as_written = partial(grade, bench, programs, "lab/assignment.toml")
    explained = partial(as_written, "--feedback=feedback.zip", "--html=report.html")
    actions: dict[str, Action] = {"bfsjudge": as_written}
    if shutil.which("oj"):
        actions["oj"] = partial(bench.shell, oj_script(bench.work, programs))
    actions["bfsjudge, never giving up"] = partial(grade, bench, programs, "lab/patient.toml")
    actions["bfsjudge, with feedback and HTML"] = explained
    times = bench.race(actions, repeats=1, before=bench.empty_cache)
    times |= bench.race({"the same again": explained})
    show(f"a real class of {STUDENTS}, from the download to the gradebook, empty cache, 2 jobs", times)
