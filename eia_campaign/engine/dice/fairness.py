"""Dice that anyone can check: each roll follows from a secret, whose hash was published first, and its number.

docs/trust.md prints the same sums as a script. Stored rolls depend on them, so they never change.
"""

import hashlib
import hmac
import itertools
import secrets
from collections.abc import Iterator

from eia_campaign.engine.state import Table
from eia_campaign.engine.values import Record

EVEN_BYTES = 252  # the most byte values that six faces can share equally


class Publication(Record):
    """What the log says of a secret: first its hash alone, and later the secret too."""

    hash: str
    secret: str | None = None


# It holds no rows, for a rewind must not touch them: entries file their publications under it.
DICE_SECRETS: Table[Publication] = Table("dice_secrets", Publication)


def new_secret() -> str:
    return secrets.token_hex(32)


def hash_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def faces_from(secret: str, number: int, count: int) -> tuple[int, ...]:
    faces = (byte % 6 + 1 for byte in _bytes(secret, number) if byte < EVEN_BYTES)
    return tuple(itertools.islice(faces, count))


def _bytes(secret: str, number: int) -> Iterator[int]:
    for block in itertools.count():
        yield from hmac.digest(secret.encode(), f"{number}:{block}".encode(), "sha256")
