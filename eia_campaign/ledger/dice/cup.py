"""The secret that the server rolls from. Only this module reads a live one."""

from collections.abc import Sequence

from eia_campaign.engine.changes import Change
from eia_campaign.engine.dice.fairness import DICE_SECRETS, Publication, faces_from, hash_of, new_secret
from eia_campaign.engine.turn import Turn
from eia_campaign.ledger.models import Campaign, DiceSecret
from eia_campaign.ledger.vault import decrypt, encrypt


class DiceCup:
    """Rolls one command's dice from the campaign's live secret. The campaign must be locked."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.live = campaign.dice_secrets.filter(retired_in=None).first()
        self._secret = _read_secret(self.live) if self.live else None
        self.used = False

    @property
    def ready(self) -> bool:
        """Tells whether there is a secret to roll from.

        There is none in a campaign older than checkable dice, in an imported one, or if the site's key has changed.
        """
        return self._secret is not None

    def faces(self, number: int, count: int) -> Sequence[int]:
        if self._secret is None:
            raise RuntimeError("No hash has been published to roll under.")
        self.used = True
        return faces_from(self._secret, number, count)

    def renew(self, turn: Turn) -> None:
        """Shows the live secret and publishes the next hash, in the last entry of a turn that rolls no more."""
        seq = turn.seq - 1
        published = []
        if old := self.live:
            old.secret = self._secret or ""
            old.ciphertext = ""
            old.retired_in = seq
            old.save()
            if old.secret:
                published.append(Publication(hash=old.hash, secret=old.secret))
        self._secret = new_secret()
        self.live = DiceSecret.objects.create(
            campaign=self.campaign, hash=hash_of(self._secret), ciphertext=encrypt(self._secret), published_in=seq
        )
        published.append(Publication(hash=self.live.hash))
        turn.drafts[-1].changes += [
            Change(op="note", table=DICE_SECRETS.name, key=each.hash, after=DICE_SECRETS.write(each))
            for each in published
        ]


def _read_secret(live: DiceSecret) -> str | None:
    """Decrypts the secret. It answers None unless that gives the one whose hash was published."""
    secret = decrypt(live.ciphertext)
    return secret if secret and hash_of(secret) == live.hash else None
