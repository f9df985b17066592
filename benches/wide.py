"""Every command and report at two sizes, to show how time and memory grow."""

import random
import time
from pathlib import Path

import workloads
from harness import ROOT, Bench, require

REPORTS = ("json", "csv", "html", "junit", "gradescope", "feedback")


def measure(bench: Bench, title: str, *arguments: str | Path, expect: int = 0) -> None:
    started = time.perf_counter()
    peak = bench.peak_mib(*arguments, expect=expect)
    print(f"  {title:<58}{time.perf_counter() - started:8.2f} s {peak:7.1f} MiB", flush=True)


def wide(bench: Bench) -> None:
    print("\nTime, and the judge's own peak memory")
    for problem, right, wrong in (("pots", "bfs.c", "one_way_round.c"), ("find-a-way", "bfs.cpp", "start_is_wall.cpp")):
        programs = ROOT / "submissions" / problem
        for count in (1000, 10000):
            folder, size = f"{problem}{count}", f"{problem}, {count} cases"
            measure(bench, f"generate, {size}", "generate", problem, folder, "--seed", "1", "--count", str(count))
            measure(bench, f"validate, {size}", "validate", problem, folder)
            measure(bench, f"test --outputs, {size}", "test", problem, "--outputs", folder, "--cases", folder)
            test = ("test", problem, "--cases", folder, "--json", "wide.json")
            measure(bench, f"test, right program, {size}", *test, programs / "AC" / right)
            measure(bench, f"test, wrong program, {size}", *test, programs / "WA" / wrong, expect=1)
            measure(bench, f"export, {size}", "export", problem, "package.zip", "--cases", folder)
        for program in sorted((programs / "AC").iterdir()):
            bench.empty_cache()
            measure(bench, f"test, empty cache, {problem} {program.name}", "test", problem, program)
    for side in (1265, 4000):
        (bench.work / "big.in").write_text(workloads.random_grid(random.Random(3), side, side))
        (bench.work / "big.out").write_text("11\n")
        measure(bench, f"solve, {side} x {side}", "solve", "find-a-way", "big.in")
        measure(bench, f"check, wrong, {side} x {side}", "check", "find-a-way", "big.in", "big.out", expect=1)
    for megabytes in (5, 50):
        moves = megabytes * 125_000
        for problem, output in (("pots", f"{moves}\n" + "FILL(1)\n" * moves), ("find-a-way", "1234567\n" * moves)):
            (bench.work / "big.out").write_text(output)
            sample = ROOT / "cases" / problem / "sample/statement.in"
            measure(
                bench, f"check, {problem}, {megabytes} MB wrong output", "check", problem, sample, "big.out", expect=1
            )


def students(bench: Bench) -> None:
    print("\nA class of different C programs, a third of them wrong, on the bundled cases")
    for count in (100, 1000):
        folder = f"mixed{count}"
        expected = workloads.mixed_class(bench.work / folder, count)
        bench.empty_cache()
        for title in ("empty cache", "again"):
            measure(bench, f"grade, {count} students, {title}", "grade", folder, "--json", "mixed.json")
            require(bench.verdicts("mixed.json") == expected, "a student got the wrong verdict")
        for report in REPORTS:
            measure(
                bench, f"report --{report}, {count} students", "report", "mixed.json", f"--{report}", f"all.{report}"
            )
