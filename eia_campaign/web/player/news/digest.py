"""A power's news since an entry. It takes two bounded queries, however long ago that was."""

from dataclasses import dataclass, replace
from threading import Lock

from cachetools import LRUCache, cached
from django.db.models import Q

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.entries import PRIVATE_KIND
from eia_campaign.ledger.reader import Reader
from eia_campaign.ledger.tags import tagged
from eia_campaign.rules.empires.results import OUTCOMES
from eia_campaign.web.player.news.items import Item, Weight
from eia_campaign.web.player.news.telling import FOR_EVERYONE, UNDOING, Teller
from eia_campaign.web.shared.page import position_of

REACH = 2000  # the latest entries, among which news is looked for
MOST_READ = 80  # those of them that are opened, the likeliest first
MOST_TOLD = 40
LATELY = 30  # the reach for someone who has nothing new to read
EVERYONE = Viewer()


@dataclass(frozen=True)
class Digest:
    items: tuple[Item, ...] = ()
    """The weightiest first, and among equals the latest."""
    others: int = 0
    """The entries that gave no item."""
    complete: bool = True
    """If so, the other entries are known to be routine. If not, a limit was reached and the log may hold more news."""


KEPT: LRUCache[object, Digest] = LRUCache(200)


def _key(reader: Reader, power: str, player: str, after: int, reach: int = REACH) -> object:
    """Names all that a digest depends on. The head's hash stands for the whole log and the rules."""
    return reader.campaign.pk, reader.campaign.head_hash, reader.viewer, power, player, after, reach


@cached(KEPT, key=_key, lock=Lock())
def digest_of(reader: Reader, power: str, player: str, after: int, reach: int = REACH) -> Digest:
    """Tells a power's news after an entry. `player` names the seat's holder, whose own acts are hardly news to him."""
    ranks = _likely_news(reader.viewer, power, player)
    ranked = reader.ranked(ranks, after=after, reach=reach)
    likely = sorted((seq for seq, rank in ranked.items() if rank < len(ranks)), key=lambda seq: (ranked[seq], -seq))
    teller = Teller(position_of(reader), power, player, after)
    items = [item for entry in reader.entries(likely[:MOST_READ]) for item in teller.items(entry)]
    told = sorted(_latest_stands(items), key=lambda item: (-item.weight, -item.seq))[:MOST_TOLD]
    return Digest(
        items=tuple(told),
        others=len(ranked) - len({item.seq for item in told}),
        complete=len(ranked) < reach and len(likely) <= MOST_READ and len(items) <= MOST_TOLD,
    )


def _likely_news(viewer: Viewer, power: str, player: str) -> list[Q]:
    """Makes the filters for entries that may hold news, the likeliest first.

    Whoever loses a minor or a battle is not always among an entry's tags, so all of those are opened.
    """
    touches = tagged("power", power, viewer)
    diplomacy = tagged("kind", "diplomacy", EVERYONE)
    minors = tagged("kind", "minors", EVERYONE)
    battles = tagged("about", OUTCOMES.name, EVERYONE)
    is_own = Q(actor=player, power=power)
    return [
        (touches & diplomacy) | Q(type__in=UNDOING),
        minors | (touches & battles) | Q(kind=PRIVATE_KIND),
        touches & ~is_own,
        diplomacy | battles | Q(type__in=(*FOR_EVERYONE, "province.set", "campaign.finish")),
    ]


def _latest_stands(items: list[Item]) -> list[Item]:
    """Takes the weight from news that later news has overtaken, such as of an alliance that has been made again."""
    latest = {item.subject: item for item in sorted(items, key=lambda item: item.seq)}
    return [
        replace(item, weight=Weight.OVERTAKEN) if item.subject and latest[item.subject] is not item else item
        for item in items
    ]
