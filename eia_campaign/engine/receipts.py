"""A receipt is the plain text of a sealed choice, with its salt. Its SHA-256 is the public commitment."""

import hashlib
import json
import secrets
from collections.abc import Mapping

from pydantic import JsonValue


def write_receipt(power: str, choice: Mapping[str, JsonValue]) -> str:
    receipt = {"power": power, "choice": choice, "salt": secrets.token_hex(16)}
    return json.dumps(receipt, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def commitment_to(receipt: str) -> str:
    return hashlib.sha256(receipt.encode()).hexdigest()


def choice_in(receipt: str) -> dict[str, JsonValue]:
    return dict(json.loads(receipt)["choice"])
