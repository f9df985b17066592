"""The other judges. Each action judges right programs, and fails unless all are accepted."""

import json
import shutil
import time
from pathlib import Path

from harness import ROOT, Action, Bench, require

COMPILE = "g++ -std=gnu++17 -O2 -DONLINE_JUDGE"


def build_checker(bench: Bench) -> None:
    bench.run(["cc", "-O2", "-static", "-o", "checker", ROOT / "benches/checker.c"])
    # oj looks online for a newer version unless this says that it has just done so.
    versions = {"online-judge-tools": "0", "online-judge-api-client": "0"}
    checked = {name: {"time": int(time.time()), "version": version} for name, version in versions.items()}
    (bench.work / "cache/online-judge-tools").mkdir(parents=True)
    (bench.work / "cache/online-judge-tools/pypi.json").write_text(json.dumps(checked))


def compile_all(sources: str, jobs: int) -> str:
    return f"ls {sources}/*.cpp | xargs -P {jobs} -I @ {COMPILE} -o @.exe @"


def shell_loop(program: str, cases: str, jobs: int) -> str:
    one = f'timeout 1 {program} < "$case" > out.$$ && ./checker "$case" out.$$ "${{case%.in}}.out" || exit 255'
    return f"ls {cases}/*.in | xargs -P {jobs} -n 25 sh -c 'for case; do {one}; done' loop"


def oj(program: str, cases: str, jobs: int) -> str:
    parallel = f"-j {jobs}" if jobs > 1 else ""
    return f"oj test -c {program} -d {cases} -t 1 {parallel} --judge-command ./checker"


def package(bench: Bench, name: str, cases: str, sources: list[Path], is_legacy: bool) -> Path:
    """An ICPC package whose accepted submissions are `sources`."""
    root = bench.work / name
    files = {
        "problem.yaml": "name: Pots\nlicense: cc0\nrights_owner: bfsjudge\nvalidation: custom\n"
        if is_legacy
        else "problem_format_version: 2025-09\nname: Pots\nuuid: 8ee7605a-26db-897f-1c16-7aa5a8a1b2c3\n"
        "limits:\n  time_limit: 1.0\n",
        f"{'problem_statement' if is_legacy else 'statement'}/problem.en.tex": "\\problemname{Pots}\n",
        "input_validators/any.c": "int main(void) { return 42; }\n",
        f"{'output_validators/pots' if is_legacy else 'output_validator'}/checker.c": "#define KATTIS\n"
        + (ROOT / "benches/checker.c").read_text(),
    }
    files |= {f"submissions/accepted/{source.name}": source.read_text() for source in sources}
    for case in (bench.work / cases).iterdir():
        files[f"data/secret/{case.stem}{'.in' if case.suffix == '.in' else '.ans'}"] = case.read_text()
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    return root


def dmoj(bench: Bench, name: str, cases: str, sources: list[Path]) -> Action:
    """DMOJ runs one case at a time, and compares tokens, which is enough for these programs."""
    problem = bench.work / name / "pots"
    shutil.copytree(bench.work / cases, problem)
    inputs = sorted(problem.glob("*.in"))
    listed = "".join(f"- {{in: {case.name}, out: {case.stem}.out, points: 1}}\n" for case in inputs)
    (problem / "init.yml").write_text(f"test_cases:\n{listed}")
    config = problem.parent / "judge.yml"
    config.write_text(f"problem_storage_globs: [{problem}/]\nruntime:\n  g++17: {shutil.which('g++')}\n")
    script = "".join(f"submit pots CPP17 {source} -tl 1\n" for source in sources)
    (problem.parent / "script").write_text(script)

    def action() -> None:
        log = bench.shell(f"dmoj-cli -c {config} -e CPP17 --no-ansi --skip-self-test < {problem.parent}/script")
        require(log.count(" AC ") == len(inputs) * len(sources), f"DMOJ did not accept everything:\n{log[-1000:]}")

    return action


def from_source(bench: Bench, name: str, cases: str, sources: list[Path], jobs: int) -> dict[str, Action]:
    """Those of the judges that compile for themselves, if they are installed."""
    actions: dict[str, Action] = {}
    if shutil.which("verifyproblem"):
        legacy = package(bench, f"{name}legacy", cases, sources, is_legacy=True)
        command = ["verifyproblem", str(legacy), "-p", "submissions", "-t", "1", "-j", str(jobs)]
        actions["problemtools"] = lambda: bench.run(command)
    if shutil.which("bt"):
        current = package(bench, f"{name}current", cases, sources, is_legacy=False)

        def bapctools() -> None:
            bench.run(["bt", "tmp", "--clean"], cwd=current)
            # It ends with 1 where PyPy is not installed, so its verdicts are counted.
            log = bench.shell(f"cd {current}; bt run -G -B -j{jobs} || true")
            require(log.count(" AC ") == len(sources), f"BAPCtools did not accept everything:\n{log[-1000:]}")

        actions["BAPCtools"] = bapctools
    if shutil.which("dmoj-cli"):
        actions["DMOJ"] = dmoj(bench, f"{name}dmoj", cases, sources)
    return actions
