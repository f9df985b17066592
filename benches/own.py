"""A teacher's own problem: a plain folder, a custom checker, and one very large case."""

import shutil
from functools import partial
from pathlib import Path

import peers
from harness import ROOT, Action, Bench, require, show

ECHO = """#include <stdio.h>
int main(void) {
    static char block[1 << 16];
    for (size_t length; (length = fread(block, 1, sizeof block, stdin));) fwrite(block, 1, length, stdout);
}
"""


def own_problem(bench: Bench, program: Path, count: int) -> None:
    """`program` solves Pots, whose cases serve as those of a problem that the judge knows nothing about."""
    bench.bfsjudge("generate", "pots", "plain", "--seed", "1", "--count", str(count))
    bench.shell(f"{peers.COMPILE} -static -o right {program}; rm plain/*.out; cp {program} plain/solution.cpp")
    bench.bfsjudge("answers", "./plain")
    bench.shell("rm plain/solution.cpp")
    plain_folder(bench, count)
    custom_checker(bench, program, count)


def plain_folder(bench: Bench, count: int) -> None:
    inputs = sorted((bench.work / "plain").glob("*.in"))
    actions: dict[str, Action] = {
        "bfsjudge": partial(bench.bfsjudge, "test", "./plain", "./right", "--jobs=1"),
        "floor": partial(bench.run, ["./floor", "./right", *inputs]),
    }
    show(f"{count:,} cases of a plain folder, static executable, 1 job", bench.race(actions, 3 * bench.repeats))


def custom_checker(bench: Bench, program: Path, count: int) -> None:
    """Every judge builds the program and the same checker, and starts with an empty cache."""
    package = peers.package(bench, "checked", "plain", [program], is_legacy=False)
    (bench.work / "for-oj").mkdir()
    build = f"cd for-oj; {peers.COMPILE} -o built {program}; cc -O2 -o checker {ROOT / 'benches/checker.c'}"
    for jobs in (1, 2):
        actions: dict[str, Action] = {"bfsjudge": partial(bench.bfsjudge, "test", package, program, f"--jobs={jobs}")}
        if shutil.which("oj"):
            actions["oj"] = partial(bench.shell, f"{build}; {peers.oj('./built', '../plain', jobs)}")
        actions |= peers.from_source(bench, f"checked{jobs}", "plain", [program], jobs)
        # DMOJ would compare tokens.
        actions.pop("DMOJ", None)
        title = f"{count:,} cases with a custom checker, from source, --jobs {jobs}"
        show(title, bench.race(actions, before=bench.empty_cache))


def large_case(bench: Bench, megabytes: int) -> None:
    (bench.work / "large").mkdir()
    (bench.work / "echo.c").write_text(ECHO)
    (bench.work / "short.c").write_text('#include <stdio.h>\nint main(void) { puts("1"); }\n')
    text = b"123456789\n" * (megabytes * 100_000)
    (bench.work / "large/1.in").write_bytes(text)
    print(f"\nthe judge's peak memory on one input of {megabytes} MB")
    runs = [
        ("a short answer", "short.c", b"1\n", 0),
        ("an answer as long", "echo.c", text, 0),
        ("the same, wrong at its end", "echo.c", text + b"0\n", 1),
    ]
    for title, source, answer, status in runs:
        (bench.work / "large/1.out").write_bytes(answer)
        peak = bench.peak_mib("test", "./large", source, expect=status)
        require(peak > 0, "the judge's memory was not sampled")
        print(f"  {title:<34}{peak:9.0f} MiB", flush=True)
