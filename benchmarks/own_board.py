"""Uploads a made-up scan of 10,000 by 10,000 pixels while play goes on, and prints what that costs."""

import json
import sqlite3
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import BytesIO
from itertools import product
from pathlib import Path

from PIL import Image

from benchmarks import processes
from benchmarks.client import Client

SIDE = 10_000
PATCH = 1_000
BOUNDARY = "the-scan-lies-between"
MEGABYTE = 1024 * 1024


def scan() -> bytes:
    """It is grainy all over, so it packs as badly as printed card does."""
    patch = Image.merge("RGB", [Image.effect_noise((PATCH, PATCH), 12) for _ in "RGB"])
    image = Image.new("RGB", (SIDE, SIDE))
    for left, top in product(range(0, SIDE, PATCH), repeat=2):
        image.paste(patch, (left, top))
    file = BytesIO()
    image.save(file, "JPEG", quality=92)
    return file.getvalue()


def upload(client: Client, picture: bytes) -> float:
    head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="scan.jpg"\r\n\r\n'
    body = head.encode() + picture + f"\r\n--{BOUNDARY}--\r\n".encode()
    path = f"/api/v1/campaigns/{client.keys.campaign}/own-board/"
    return client.request(path, body, content_type=f"multipart/form-data; boundary={BOUNDARY}")


def main() -> None:
    picture = scan()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "site"
        processes.simulate(folder, 2, "1796-08")
        with processes.site(folder, 1) as (inside, server), ThreadPoolExecutor() as pool:
            uploader = Client(inside, server)
            player = Client(inside, server)
            player.command()
            memory_before = server.peak_memory
            uploading = pool.submit(upload, uploader, picture)
            waits = []
            while not uploading.done():
                waits.append(player.command())
                time.sleep(0.1)
            print(f"A JPEG of {len(picture) / MEGABYTE:.0f} MB took {uploading.result():.1f} s.")
            print(f"The slowest of {len(waits)} commands meanwhile took {max(waits):.2f} s.")
            print(f"Peak memory rose from {memory_before / MEGABYTE:.0f} to {server.peak_memory / MEGABYTE:.0f} MB.")
        with closing(sqlite3.connect(folder / "eia.sqlite3")) as database:
            sizes = [size for (size,) in database.execute("SELECT length(content) FROM ledger_boardtile")]
    print(f"{len(sizes)} tiles in {json.loads(uploader.body)['levels']} levels take {sum(sizes) / MEGABYTE:.0f} MB.")
    print(f"The largest has {max(sizes) / 1024:.0f} KB.")


if __name__ == "__main__":
    main()
