"""Programs that start a runtime for each case, and one that never ends, raced against oj."""

import json
import shlex
import shutil
from functools import partial

import peers
from harness import ROOT, Action, Bench, require, show

CASES = "bundled"


def copy_bundled_cases(bench: Bench) -> None:
    """Into one flat folder, which is all that oj reads."""
    (bench.work / CASES).mkdir(exist_ok=True)
    for case in (ROOT / "cases/pots").glob("*/*"):
        shutil.copy(case, bench.work / CASES / f"{case.parent.name}-{case.name}")


def runtimes(bench: Bench) -> None:
    copy_bundled_cases(bench)
    java, python = ROOT / "submissions/pots/AC/Pots.java", ROOT / "submissions/pots/AC/bfs.py"
    # A shim such as pyenv's would be charged to oj on every case.
    interpreter = bench.shell("python3 -c 'import sys; print(sys.executable)'").strip()
    by_oj = {
        java: f"javac -d classes {java}; {peers.oj(shlex.quote('java -cp classes Pots'), CASES, 2)}",
        python: peers.oj(shlex.quote(f"{interpreter} {python}"), CASES, 2),
    }
    for program, script in by_oj.items():
        test = partial(bench.bfsjudge, "test", "pots", program, "--cases", CASES, "--jobs", "2")
        actions: dict[str, Action] = {"bfsjudge": test}
        if shutil.which("oj"):
            actions["oj"] = partial(bench.shell, script)
        title = f"{program.name} on the bundled Pots cases, empty cache, 2 jobs"
        show(title, bench.race(actions, before=bench.empty_cache))


def runaway(bench: Bench) -> None:
    copy_bundled_cases(bench)
    (bench.work / "loop.c").write_text("int main(void) { for (;;) {} }\n")
    bench.shell("cc -o loop loop.c")
    test = partial(bench.bfsjudge, "test", "pots", "./loop", "--cases", CASES, "--jobs", "2", expect=1)
    actions: dict[str, Action] = {
        "bfsjudge": partial(test, "--json", "loop.json"),
        "bfsjudge --give-up-after 5": partial(test, "--give-up-after", "5"),
        "bfsjudge --scoring all": partial(test, "--scoring", "all"),
    }
    if shutil.which("oj"):
        actions["oj"] = partial(bench.run, ["bash", "-c", peers.oj("./loop", CASES, 2)], expect=1)
    show("an endless loop on the bundled Pots cases, 2 jobs", bench.race(actions, repeats=1))
    cases = json.loads((bench.work / "loop.json").read_text())["results"][0]["cases"]
    require({case["verdict"] for case in cases} == {"TLE"}, "an endless loop did not time out")
