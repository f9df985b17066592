"""Running and timing commands, and printing what was measured."""

import json
import os
import shlex
import shutil
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
Command = Sequence[str | Path]
Action = Callable[[], object]


@dataclass
class Bench:
    """A scratch folder, the judge under test, and how often each job is repeated."""

    work: Path
    judge: Path
    repeats: int

    def run(self, command: Command, expect: int = 0, cwd: Path | None = None) -> str:
        """Runs a command, and fails unless it ends with the expected status."""
        environment = {**os.environ, "XDG_CACHE_HOME": str(self.work / "cache")}
        log = self.work / "log"
        with log.open("wb") as out:
            status = subprocess.call(
                command, stdin=subprocess.DEVNULL, stdout=out, stderr=out, cwd=cwd or self.work, env=environment
            )
        text = log.read_text(errors="replace")
        if status != expect:
            raise SystemExit(f"{shlex.join(map(str, command))[:300]} ended with {status}:\n{text[-2000:]}")
        return text

    def bfsjudge(self, *arguments: str | Path, expect: int = 0) -> str:
        return self.run([self.judge, *arguments], expect)

    def shell(self, script: str) -> str:
        return self.run(["bash", "-euo", "pipefail", "-c", script])

    def peak_mib(self, *arguments: str | Path, expect: int = 0) -> float:
        """The judge's own peak resident memory, sampled without that of its children."""
        environment = {**os.environ, "XDG_CACHE_HOME": str(self.work / "cache")}
        quiet = subprocess.DEVNULL
        judge = subprocess.Popen([self.judge, *arguments], stdout=quiet, stderr=quiet, cwd=self.work, env=environment)
        peak_kib = 0
        while judge.poll() is None:
            for line in Path(f"/proc/{judge.pid}/status").read_text().splitlines():
                if line.startswith("VmHWM:"):
                    peak_kib = int(line.split()[1])
            time.sleep(0.002)
        require(judge.returncode == expect, f"{arguments} ended with {judge.returncode}")
        return peak_kib / 1024

    def empty_cache(self) -> None:
        shutil.rmtree(self.work / "cache/bfsjudge", ignore_errors=True)

    def verdicts(self, results: str) -> dict[str, str]:
        rows = json.loads((self.work / results).read_text())["results"]
        return {row["name"]: row["verdict"] for row in rows}

    def race(self, actions: Mapping[str, Action], repeats: int = 0, before: Action | None = None) -> dict[str, float]:
        """The best time of each action. They take turns, so that noise falls on all alike."""
        best = dict.fromkeys(actions, float("inf"))
        for _ in range(repeats or self.repeats):
            for name, action in actions.items():
                if before:
                    before()
                started = time.perf_counter()
                action()
                best[name] = min(best[name], time.perf_counter() - started)
        return best


def require(condition: bool, complaint: str) -> None:
    if not condition:
        raise SystemExit(f"wrong result: {complaint}")


def show(title: str, times: Mapping[str, float], ours: str = "bfsjudge") -> None:
    print(f"\n{title}")
    for name, seconds in times.items():
        ratio = times[ours] / seconds
        comparison = f"{ours} takes {ratio:.2f}x as long" if ratio >= 1 else f"{ours} is {1 / ratio:.2f}x faster"
        print(f"  {name:<34}{seconds:9.3f} s  {comparison if name != ours else ''}", flush=True)
