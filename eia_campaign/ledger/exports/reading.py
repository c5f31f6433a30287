"""Reads an export's text. Each entry is compressed as it is parsed, or twenty years of them would fill the memory."""

import json
import zlib
from typing import IO, Any, NoReturn

from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.values import canonical
from eia_campaign.hosting.documents import check_depth

ENTRY_KEYS = {"first_of_command", "opens_period", "hash", "rolls", "changes"}


class PackedEntry:
    """An entry of an export, kept compressed until it is needed."""

    def __init__(self, entry: object) -> None:
        self._packed = zlib.compress(canonical(entry), 1)

    @staticmethod
    def text_of(entry: object) -> bytes:
        """Answers an entry's canonical JSON, whether it was packed or not."""
        return zlib.decompress(entry._packed) if isinstance(entry, PackedEntry) else canonical(entry)


def read_export(file: IO[bytes], what: str) -> object:
    def pack_entry(found: dict[str, Any]) -> object:
        return PackedEntry(found) if found.keys() >= ENTRY_KEYS else found

    def refuse(constant: str) -> NoReturn:
        raise ValueError(f"{constant} is not a number")

    try:
        document = json.loads(_text(file.read()), object_hook=pack_entry, parse_constant=refuse)
    except json.JSONDecodeError as error:
        at = f"line {error.lineno}, column {error.colno}"
        raise Malformed(f"{what} is not JSON, or is cut short: it goes wrong at {at}.") from None
    except ValueError as error:
        raise Malformed(f"{what} is not JSON, or is cut short: {error}.") from None
    except (RecursionError, TypeError):  # the second is an entry within an entry
        raise Malformed(f"{what} is nested too deep.") from None
    check_depth(document, what)
    return document


def _text(content: bytes) -> str:
    if content.startswith(b"PK\x03\x04"):
        raise Malformed("That is a zip file. If it holds an export, unpack it first. A backup goes to “eia restore”.")
    return content.decode(json.detect_encoding(content))
