"""Where sealed choices wait, outside the state. The state holds only their commitments."""

from collections.abc import Mapping
from typing import Protocol

from pydantic import JsonValue


class Withheld(Exception):
    """Ends a preview, which may not look inside anything sealed."""


class Vault(Protocol):
    def seal(self, purpose: str, power: str, choice: Mapping[str, JsonValue]) -> str:
        """Keeps a choice for the sender, and answers its commitment."""

    def is_senders(self, commitment: str) -> bool:
        """Whether the sender is the keeper of that sealed choice."""

    def adopt(self, purpose: str, power: str, commitment: str, receipt: str) -> None:
        """Makes the sender the keeper of a sealed choice whose receipt he can show."""

    def open(self, purpose: str, commitments: Mapping[str, str]) -> dict[str, str]:
        """The receipts, by power, each checked against its commitment. Nothing may be refused after this."""

    def was_opened(self, purpose: str) -> bool: ...
