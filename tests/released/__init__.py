"""What release 0.1.0 (commit 7888e94) offered and stored. Later code may add to it, and may never take from it.

These tests use only what a user has: the `eia` command, HTTP, Django and the Python names in that release's manual.
So moving code is no reason to edit them. `samples/` was written by that commit, with `write_samples.py`.
"""

import gzip
import json
from pathlib import Path

SAMPLES = Path(__file__).resolve().parent / "samples"


def sample(name):
    """A JSON document from `samples/`, where the large ones are compressed."""
    content = (SAMPLES / name).read_bytes()
    return json.loads(gzip.decompress(content) if name.endswith(".gz") else content)
