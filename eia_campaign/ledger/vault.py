"""Sealed choices, encrypted at rest. Only the keeper of one can read it until it is opened for everyone."""

import base64
import hashlib
from collections.abc import Mapping

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from pydantic import JsonValue

from eia_campaign.engine.receipts import commitment_to, write_receipt
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.engine.vault import Withheld
from eia_campaign.ledger.models import Campaign, Sealed

PADDED_TO = 8192  # bytes, more than any receipt, so that length tells nothing


def _cipher(key: str = "") -> Fernet:
    hashed = hashlib.sha256((key or settings.ENVELOPE_KEY).encode()).digest()
    return Fernet(base64.urlsafe_b64encode(hashed))


def opens(ciphertext: str, key: str) -> bool:
    try:
        _cipher(key).decrypt(ciphertext)
    except InvalidToken:
        return False
    return True


def encrypt(text: str, size: int = 0) -> str:
    return _cipher().encrypt(text.encode().ljust(size)).decode()


def decrypt(ciphertext: str) -> str | None:
    try:
        return _cipher().decrypt(ciphertext).decode().rstrip()
    except InvalidToken:
        return None


def _receipt_in(sealed: Sealed) -> str | None:
    """Decrypts a sealed choice. It answers None if the key has been lost or the row tampered with."""
    receipt = decrypt(sealed.ciphertext)
    return receipt if receipt and commitment_to(receipt) == sealed.commitment else None


def own_receipt(campaign: Campaign, account: AbstractBaseUser, **which: object) -> str | None:
    """Finds the receipt of a sealed choice that this account keeps. `which` filters the rows of `Sealed`."""
    sealed = next(iter(Sealed.objects.filter(campaign=campaign.pk, keeper=account.pk, **which)[:1]), None)
    return _receipt_in(sealed) if sealed else None


class CampaignVault:
    """Seals and opens choices for one command, in its sender's name."""

    def __init__(self, campaign: Campaign, sender: AbstractBaseUser, *, preview: bool) -> None:
        self.campaign = campaign
        self.sender = sender
        self.preview = preview
        self._opened: dict[str, bool] = {}

    def seal(self, purpose: str, power: str, choice: Mapping[str, JsonValue]) -> str:
        receipt = write_receipt(power, choice)
        self._keep(purpose, power, receipt)
        return commitment_to(receipt)

    def is_senders(self, commitment: str) -> bool:
        return self.campaign.sealed.filter(commitment=commitment, keeper_id=self.sender.pk).exists()

    def adopt(self, purpose: str, power: str, commitment: str, receipt: str) -> None:
        if commitment_to(receipt) != commitment:
            raise Malformed("That is not this envelope's receipt. Paste all of it, from { to }.", field="receipt")
        self._keep(purpose, power, receipt)

    def open(self, purpose: str, commitments: Mapping[str, str]) -> dict[str, str]:
        if self.preview:
            raise Withheld
        rows = self.campaign.sealed.filter(purpose=purpose)
        readable = {row.commitment: _receipt_in(row) for row in rows.filter(commitment__in=commitments.values())}
        receipts = {}
        for power, commitment in commitments.items():
            if receipt := readable.get(commitment):
                receipts[power] = receipt
        lost = [self.campaign.pinned.power_names[power] for power in commitments if power not in receipts]
        if lost:
            raise Impossible(
                f"What {min(lost)} sealed does not match its commitment: the site's envelope key has changed, or the "
                "database is damaged. Its player can answer again, or restore an envelope from its receipt."
            )
        rows.update(opened=True)
        for power, receipt in receipts.items():  # public now, so the padding would only fill the disk
            rows.filter(commitment=commitments[power]).update(ciphertext=encrypt(receipt))
        return receipts

    def was_opened(self, purpose: str) -> bool:
        """Tells whether a round has been opened. It asks the database once, however many months a command runs."""
        if purpose not in self._opened:
            self._opened[purpose] = self.campaign.sealed.filter(purpose=purpose, opened=True).exists()
        return self._opened[purpose]

    def _keep(self, purpose: str, power: str, receipt: str) -> None:
        kept = {"purpose": purpose, "power": power, "keeper_id": self.sender.pk, "seq": self.campaign.seq + 1}
        self.campaign.sealed.update_or_create(
            commitment=commitment_to(receipt), defaults={**kept, "ciphertext": encrypt(receipt, PADDED_TO)}
        )
