"""Fills the simulated campaign with letters, all of them France's, and prints a token of France's player."""

import random
import sys

import django

django.setup()

from django.db import transaction  # noqa: E402

from benchmarks import staging  # noqa: E402
from eia_campaign.accounts.models import ApiToken  # noqa: E402
from eia_campaign.hosting.database import prepare  # noqa: E402
from eia_campaign.ledger.models import Campaign  # noqa: E402
from eia_campaign.letters.delivering import AT_ONCE, deliver  # noqa: E402
from eia_campaign.letters.models import Box, Letter, Right  # noqa: E402
from eia_campaign.letters.threads import TABLE, key_of  # noqa: E402

WORDS = ("the", "army", "will", "march", "on", "Vienna", "unless", "a", "subsidy", "is", "paid", "by", "spring")
WORDS_A_LETTER = 60
LONG_THREAD = key_of(["austria", "france"])


@transaction.atomic
def fill(campaign: Campaign, count: int) -> None:
    """Puts half of the letters in one thread, which has been read. The others are spread, and are all unread."""
    holders = {seat.power: seat.holder for seat in campaign.seats.all()}
    threads = {key_of([power, "france"]): [power, "france"] for power in holders if power != "france"}
    threads[TABLE] = list(holders)
    keys = list(threads)
    chance = random.Random(1)
    letters = []
    for number in range(count):
        key = LONG_THREAD if number % 2 else keys[number // 2 % len(keys)]
        sender = chance.choice(threads[key])
        author = holders[sender]
        text = " ".join(chance.choices(WORDS, k=WORDS_A_LETTER))
        letters.append(
            Letter(
                campaign=campaign,
                thread=key,
                sender=sender,
                author=author,
                signed=author.username,
                period=campaign.period,
                text=text,
                folded=text.lower(),
            )
        )
    Letter.objects.bulk_create(letters, AT_ONCE)
    for key, powers in threads.items():
        written = Letter.objects.filter(campaign=campaign, thread=key)
        readers = [holders[power] for power in powers]
        if key == TABLE:
            readers.append(campaign.game_master)
        for reader in readers:
            deliver(Box.of(campaign, reader.pk), written, Right.OWN, unread=key != LONG_THREAD)
    Box.objects.update(untold=False)


def main() -> None:
    prepare()
    campaign = staging.simulated()
    fill(campaign, int(sys.argv[1]))
    print(ApiToken.issue(campaign.seats.get(power="france").holder))


if __name__ == "__main__":
    main()
