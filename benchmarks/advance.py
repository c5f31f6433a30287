"""Times `advance` through all 240 months over HTTP, and the main reads afterwards. Run it from a checkout."""

import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

EIA = [sys.executable, str(Path(__file__).resolve().parent.parent / "manage.py")]
RUNS = 5


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure(url: str, token: str) -> None:
    def call(path: str, body: object = None) -> Any:
        headers = {"Authorization": f"Token {token}", "Content-Type": "application/json"}
        request = Request(f"{url}/api/v1/{path}", json.dumps(body).encode() if body else None, headers)
        with build_opener(ProxyHandler({})).open(request) as answer:
            return json.load(answer)

    for house_rules in ([], ["nebo"]):
        times = []
        for _ in range(RUNS):
            campaign = call("campaigns/", {"name": "Benchmark", "variant": "1796", "house_rules": house_rules})["id"]
            times.append(timed(partial(call, f"campaigns/{campaign}/commands/", {"type": "advance", "to": "end"})))
            assert call(f"campaigns/{campaign}/state/")["finished"]
        print(
            f"240 months, house rules {house_rules}: median {statistics.median(times):.2f} s, worst {max(times):.2f} s"
        )
    for path in ("state/", "state/?month=1806-07", "log/"):
        times = [timed(partial(call, f"campaigns/{campaign}/{path}")) for _ in range(50)]
        print(f"GET {path}: median {statistics.median(times) * 1000:.1f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        env = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"} | {"EIA_DATA_DIR": folder}
        subprocess.run([*EIA, "adduser", "gm", "--password", "unused"], env=env, check=True, capture_output=True)
        token = subprocess.check_output([*EIA, "token", "gm"], env=env, text=True).split()[-1]
        with subprocess.Popen([*EIA, "serve", "--port", "0"], env=env, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                measure(re.findall(r"http://[\d.:]+", server.stdout.readline())[0], token)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
