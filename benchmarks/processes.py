"""The processes of a run: the simulator, the servers, and the workers that time things from inside."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PEERS = ("diplomacy", "eventsourcing")


def _environment(folder: Path) -> dict[str, str]:
    """Nothing of the caller's own site may reach the run."""
    theirs = ("EIA_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(theirs)}
    return kept | {"EIA_DATA_DIR": str(folder), "DJANGO_SETTINGS_MODULE": "benchmarks.settings"}


def simulate(folder: Path, seed: int, until: str) -> None:
    command = [sys.executable, "-m", "tests.simulation", str(seed), "--until", until, "--no-audit"]
    subprocess.run(command, cwd=ROOT, env=_environment(folder), stdout=sys.stderr, check=True)


def write_letters(folder: Path, count: int) -> str:
    """Gives the campaign in that folder so many letters, and answers a token of France's player."""
    command = [sys.executable, "-m", "benchmarks.correspondence", str(count)]
    done = subprocess.run(command, cwd=ROOT, env=_environment(folder), stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout.split()[-1]


@dataclass(frozen=True)
class Run:
    count: int
    seconds: float

    @property
    def rate(self) -> float:
        return self.count / self.seconds


class Worker:
    """A process that has said its first line, and so is ready."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process
        self.greeting = self._line()

    def run(self, job: str) -> Run:
        print(job, file=self.process.stdin, flush=True)
        return Run(*json.loads(self._line()))

    @property
    def peak_memory(self) -> int:
        """Resident bytes, as Linux counts them."""
        return int(re.findall(r"VmHWM:\s+(\d+) kB", Path(f"/proc/{self.process.pid}/status").read_text())[0]) * 1024

    def _line(self) -> str:
        if not (line := self.process.stdout.readline() if self.process.stdout else ""):
            sys.exit(f"This stopped early: {self.process.args!r}")
        return line


@contextmanager
def _started(folder: Path, *command: object) -> Iterator[Worker]:
    pipe, words = subprocess.PIPE, list(map(str, command))
    with subprocess.Popen(words, cwd=ROOT, env=_environment(folder), stdin=pipe, stdout=pipe, text=True) as process:
        try:
            yield Worker(process)
        finally:
            process.terminate()


@contextmanager
def site(folder: Path, campaigns: int) -> Iterator[tuple[Worker, Worker]]:
    """A worker inside that data folder, and `eia serve` on it."""
    with (
        _started(folder, sys.executable, "-m", "benchmarks.inside", campaigns) as inside,
        _started(folder, sys.executable, "manage.py", "serve", "--port", 0) as server,
    ):
        yield inside, server


@contextmanager
def peers(folder: Path) -> Iterator[Worker]:
    python = folder / "bin" / "python"
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([python, "-m", "pip", "install", "-qq", "--disable-pip-version-check", *PEERS], check=True)
    with _started(folder, python, "-m", "benchmarks.peers", folder) as worker:
        yield worker
