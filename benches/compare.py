"""Times bfsjudge beside the floor, a shell loop and other judges, and checks every verdict."""

import argparse
import random
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import intake
import own
import peers
import real_class
import runtimes
import wide
import workloads
from harness import ROOT, Action, Bench, require, show

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("jobs", nargs="*", help="the jobs that docs/performance.md names; all by default")
parser.add_argument("--repeats", type=int, default=3)
parser.add_argument("--judge", type=Path, help="an executable to time, in place of a fresh release build")
parser.add_argument("--pots", type=Path, default=ROOT / "submissions/pots/AC/containers.cpp", help="a right program")
parser.add_argument("--find-a-way", type=Path, default=ROOT / "submissions/find-a-way/AC/bfs.cpp", help="likewise")
options = parser.parse_args()
pots: Path = options.pots.resolve()


def cases(bench: Bench) -> None:
    bench.bfsjudge("generate", "pots", "cases1000", "--seed", "1", "--count", "1000")
    inputs = sorted((bench.work / "cases1000").glob("*.in"))
    for linking in ("static", "dynamic"):
        program = f"./{linking}"
        bench.shell(f"{peers.COMPILE} {'-static' if linking == 'static' else ''} -o {program} {pots}")
        test = partial(bench.bfsjudge, "test", "pots", program, "--cases", "cases1000", "--jobs")
        actions: dict[str, Action] = {
            "bfsjudge": partial(test, "1"),
            "bfsjudge, 2 jobs": partial(test, "2"),
            "floor": partial(bench.run, ["./floor", program, *inputs]),
        }
        show(f"1,000 Pots cases, {linking} executable, 1 job", bench.race(actions, repeats=3 * bench.repeats))
    for jobs in (1, 2):
        test = partial(bench.bfsjudge, "test", "pots", "--cases", "cases1000", f"--jobs={jobs}")
        actions = {"bfsjudge": partial(test, "./static")}
        actions["shell loop"] = partial(bench.shell, peers.shell_loop("./static", "cases1000", jobs))
        if shutil.which("oj"):
            actions["oj"] = partial(bench.shell, peers.oj("./static", "cases1000", jobs))
        show(f"1,000 Pots cases, static executable, --jobs {jobs}", bench.race(actions))
        actions = {"bfsjudge": partial(test, pots), **peers.from_source(bench, f"one{jobs}", "cases1000", [pots], jobs)}
        show(f"1,000 Pots cases, from source, --jobs {jobs}", bench.race(actions, before=bench.empty_cache))


def grade(bench: Bench, folder: str, students: int) -> None:
    bench.bfsjudge("grade", folder, "--problem", "pots", "--cases", "cases50", "--jobs", "2", "--json", "class.json")
    require(list(bench.verdicts("class.json").values()) == ["AC"] * students, "a right program was not accepted")


def class20(bench: Bench) -> None:
    workloads.cpp_class(bench.work / "class20", 20, pots)
    shutil.copytree(bench.work / "class20", bench.work / "built20")

    def each(judge: Callable[[str, str, int], str]) -> Action:
        loops = "".join(f"; {judge(f'built20/s{number}.cpp.exe', 'cases50', 2)}" for number in range(20))
        return partial(bench.shell, peers.compile_all("built20", 2) + loops)

    actions: dict[str, Action] = {
        "bfsjudge": partial(grade, bench, "class20", 20),
        "shell loop": each(peers.shell_loop),
    }
    if shutil.which("oj"):
        actions["oj"] = each(peers.oj)
    actions |= peers.from_source(bench, "class20", "cases50", sorted((bench.work / "class20").iterdir()), 2)
    show("20 C++ submissions, 50 cases, empty cache, 2 jobs", bench.race(actions, before=bench.empty_cache))


def class100(bench: Bench) -> None:
    workloads.cpp_class(bench.work / "class100", 100, pots)
    shutil.copytree(bench.work / "class100", bench.work / "built100")
    actions: dict[str, Action] = {"only compiling": partial(bench.shell, peers.compile_all("built100", 2))}
    actions["bfsjudge"] = partial(grade, bench, "class100", 100)
    cold = bench.race(actions, before=bench.empty_cache)
    show("100 C++ submissions, 50 cases, empty cache, 2 jobs", cold)
    show("the same class again", {**cold, **bench.race({"bfsjudge": actions["bfsjudge"]})})


def source(bench: Bench) -> None:
    actions: dict[str, Action] = {
        "bfsjudge": partial(bench.bfsjudge, "test", "pots", pots, "--cases", "cases50", "--jobs", "2"),
        "compile and shell loop": partial(
            bench.shell, f"{peers.COMPILE} -o one {pots}; {peers.shell_loop('./one', 'cases50', 2)}"
        ),
    }
    show("one source, 50 cases, empty cache", bench.race(actions, 3 * bench.repeats, bench.empty_cache))


def solve(bench: Bench) -> None:
    bench.shell(f"{peers.COMPILE} -w -o rival {options.find_a_way.resolve()}")
    for name, make in (("random", workloads.random_grid), ("winding", workloads.winding_grid)):
        chance = random.Random(2)
        grids = (make(chance, chance.randint(190, 200), chance.randint(190, 200)) for _ in range(500))
        (bench.work / "grids.in").write_text("".join(grids))
        actions: dict[str, Action] = {
            "bfsjudge": partial(bench.shell, f"exec {bench.judge} solve find-a-way < grids.in > ours.out"),
            options.find_a_way.name: partial(bench.shell, "exec ./rival < grids.in > theirs.out"),
        }
        show(f"solve, 500 {name} grids near 200 x 200", bench.race(actions, 2 * bench.repeats))
        bench.run(["cmp", "ours.out", "theirs.out"])


def start(bench: Bench) -> None:
    (bench.work / "empty.c").write_text("int main(void) { return 0; }\n")
    bench.shell("cc -O2 -o empty empty.c")
    small = ROOT / "cases/pots/sample/statement"
    commands: dict[str, list[str | Path]] = {
        "bfsjudge": [bench.judge, "solve", "pots", f"{small}.in"],
        "bfsjudge check": [bench.judge, "check", "pots", f"{small}.in", f"{small}.out"],
        "an empty C program": ["./empty"],
    }
    actions = {name: partial(bench.run, ["./floor", "-1000", *command]) for name, command in commands.items()}
    show("solve of one small case, 1,000 times", bench.race(actions, 2 * bench.repeats))


def answers(bench: Bench) -> None:
    bench.bfsjudge("generate", "pots", "unanswered", "--seed", "1", "--count", "10000")
    bench.shell("mkdir expected; mv unanswered/*.out expected")
    actions: dict[str, Action] = {
        "cp -r": partial(bench.run, ["cp", "-r", "expected", "copied"]),
        "bfsjudge": partial(bench.bfsjudge, "answers", "pots", "inputs"),
    }
    # Nothing is deleted between runs, since ext4 is slow to reuse the inodes of files just removed.
    reset = "old=$(mktemp -d -p .); mv inputs copied $old 2>/dev/null || true; cp -r unanswered inputs; sync"
    show("answers, 10,000 cases", bench.race(actions, before=partial(bench.shell, reset)))
    bench.run(["diff", "-r", "-x", "*.in", "expected", "inputs"])


def own_problem(bench: Bench) -> None:
    own.own_problem(bench, pots, 1000)


def large_case(bench: Bench) -> None:
    own.large_case(bench, 100)


def main() -> None:
    jobs = [cases, class20, class100, source, solve, start, answers, own_problem, large_case, wide.wide, wide.students]
    jobs += [runtimes.runtimes, runtimes.runaway, intake.intake, intake.nameless, real_class.real]
    by_name = {job.__name__: job for job in jobs}
    if unknown := set(options.jobs) - set(by_name):
        parser.error(f"no such job: {', '.join(unknown)}. The jobs are {', '.join(by_name)}")
    if not options.judge:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    for peer in ("oj", "verifyproblem", "bt", "dmoj-cli"):
        if not shutil.which(peer):
            print(f"{peer} is not on PATH, and is left out")
    with tempfile.TemporaryDirectory() as work:
        bench = Bench(Path(work), (options.judge or ROOT / "target/release/bfsjudge").resolve(), options.repeats)
        bench.run(["cc", "-O2", "-o", "floor", ROOT / "benches/floor.c"])
        bench.bfsjudge("generate", "pots", "cases50", "--seed", "1", "--count", "50")
        peers.build_checker(bench)
        for name in options.jobs or by_name:
            by_name[name](bench)


main()
