"""A power's news since an entry. It takes a few bounded queries, however long ago that was."""

from dataclasses import dataclass, replace
from threading import Lock

from cachetools import LRUCache
from django.db.models import Q

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.entries import PRIVATE_KIND
from eia_campaign.ledger.reader import Ranked, Reader
from eia_campaign.ledger.tags import tagged
from eia_campaign.rules.empires.results import OUTCOMES
from eia_campaign.web.player.news.bargains import open_matters
from eia_campaign.web.player.news.items import Item, Matter, Weight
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


@dataclass(frozen=True)
class Reading:
    """The work behind a digest. It is kept, so that after a command only that command's entries are read."""

    head_hash: str
    ranked: list[Ranked]
    items: dict[Ranked, list[Item]]
    """What each entry that was opened gave."""
    digest: Digest


NOTHING_READ = Reading("", [], {}, Digest())
KEPT: LRUCache[object, Reading] = LRUCache(64)
KEEPING = Lock()


def digest_of(reader: Reader, power: str, player: str, after: int, reach: int = REACH) -> Digest:
    """Tells a power's news after an entry. `player` names the seat's holder, whose own acts are hardly news to him."""
    key = (reader.campaign.pk, reader.viewer, power, player, after, reach)
    with KEEPING:
        kept = KEPT.get(key, NOTHING_READ)
    if kept.head_hash == reader.campaign.head_hash:
        return kept.digest
    filters = _likely_news(reader.viewer, power, player)
    ranked = _carried_on(reader, kept, filters, reach) or reader.ranked(filters, after=after, reach=reach)
    likely = sorted((each for each in ranked if each.rank < len(filters)), key=lambda each: each.rank)
    items = {each: kept.items[each] for each in likely[:MOST_READ] if each in kept.items}
    unread = {each.seq: each for each in likely[:MOST_READ] if each not in items}
    position = position_of(reader)
    teller = Teller(position, power, player, after)
    for entry in reader.entries(unread):
        items[unread[entry.seq]] = teller.items(entry)
    all_read = len(ranked) < reach and len(likely) <= MOST_READ
    digest = _arranged(items, set(open_matters(position, power)), len(ranked), all_read=all_read)
    with KEEPING:
        KEPT[key] = Reading(reader.campaign.head_hash, ranked, items, digest)
    return digest


def _carried_on(reader: Reader, kept: Reading, filters: list[Q], reach: int) -> list[Ranked] | None:
    """Adds the new entries to those that were ranked before. It answers None if those may no longer stand.

    The newest of them is fetched again, since its hash vouches for all before it.
    """
    if not kept.ranked:
        return None
    newest = kept.ranked[0]
    latest = reader.ranked(filters, after=newest.seq - 1, reach=reach)
    if len(latest) == reach:
        return latest
    new = latest[:-1]
    if latest[-1:] != [newest] or any(each.type in UNDOING for each in new):
        return None
    return [*new, *kept.ranked][:reach]


def _arranged(by_entry: dict[Ranked, list[Item]], still_open: set[Matter], entries: int, *, all_read: bool) -> Digest:
    items = [item for each in by_entry.values() for item in each if not item.lasts or item.lasts in still_open]
    told = sorted(_latest_stands(items), key=lambda item: (-item.weight, -item.seq))[:MOST_TOLD]
    others = entries - len({item.seq for item in told})
    return Digest(tuple(told), others, complete=all_read and len(items) <= MOST_TOLD)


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
