"""Real PostgreSQL and Redis, started for one test and listening only on sockets in a folder of their own."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pytest


def until(condition, what, seconds=120):
    """Waits for something that must come. The limit only keeps a broken test from hanging."""
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, f"Gave up waiting for {what}."
        time.sleep(0.1)
    return result


@contextmanager
def postgres():
    """Answers its DATABASE_URL."""
    installed = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not (initdb := shutil.which("initdb") or (installed and installed[-1])):
        pytest.skip("Install PostgreSQL (`apt install postgresql`).")
    owner = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory(prefix="eia-pg-") as folder:
        if owner:
            shutil.chown(folder, owner)

        def run(program, *args):
            command = [Path(initdb).resolve().parent / program, "--pgdata", folder, *args]
            subprocess.run(command, user=owner, cwd="/", check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--username", "eia", "--auth", "trust", "--encoding", "UTF8", "--no-locale", "--no-sync")
        options = f"-c listen_addresses= -c unix_socket_directories={folder} -c fsync=off"
        run("pg_ctl", "--log", f"{folder}/log", "--wait", "--options", options, "start")
        try:
            yield f"postgres://eia@/postgres?host={folder}"
        finally:
            run("pg_ctl", "--mode", "immediate", "stop")


class Redis:
    def __init__(self, folder):
        self.socket = Path(folder) / "redis"
        self.url = f"redis+socket://{self.socket}"

    def start(self):
        self.socket.unlink(missing_ok=True)
        command = ["redis-server", "--port", "0", "--unixsocket", self.socket, "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.socket.parent, stdout=subprocess.DEVNULL)
        until(self.socket.exists, "Redis")

    def stop(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def redis():
    if not shutil.which("redis-server"):
        pytest.skip("Install Redis (`apt install redis-server`).")
    with tempfile.TemporaryDirectory(prefix="eia-redis-") as folder:
        server = Redis(folder)
        server.start()
        try:
            yield server
        finally:
            server.stop()
