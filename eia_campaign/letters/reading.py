"""What one member may read. Every page, route, notice and export gets its letters from here."""

from dataclasses import dataclass
from functools import cached_property

from django.db import transaction
from django.db.models import F, QuerySet

from eia_campaign.accounts.access import Member
from eia_campaign.engine.refusals import Malformed, NotFound
from eia_campaign.engine.text import folded
from eia_campaign.ledger.writer import locked
from eia_campaign.letters.delivering import stir
from eia_campaign.letters.models import Box, Copy, Thread
from eia_campaign.letters.threads import TABLE, key_of, powers_in

LONGEST_SEARCH = 200  # characters


@dataclass(frozen=True)
class Leaf:
    """One page of letters, newest first."""

    copies: list[Copy]
    has_older: bool
    newer: Copy | None = None
    """The first letter of the next page, if there is one."""


class Mailbox:
    def __init__(self, member: Member) -> None:
        if member.campaign.is_companion:
            raise NotFound("Letters are only for campaigns of Empires in Arms.")
        self.member = member

    @cached_property
    def box(self) -> Box | None:
        return Box.objects.filter(campaign=self.member.campaign, account=self.member.account).first()

    def threads(self) -> QuerySet[Thread]:
        """Lists the threads in which he has a letter, the latest first."""
        if not self.box:
            return Thread.objects.none()
        return self.box.threads.select_related("last").defer("last__folded").order_by("-last_id")

    def thread(self, key: str) -> Thread | None:
        """Finds his side of a thread. It is None if he could write there, but has no letter in it yet."""
        found = self.threads().filter(key=key).first()
        if not (found or self.writers_in(key)):
            raise NotFound("There is no such thread, or you have no part in it.")
        return found

    def writers_in(self, key: str) -> list[str]:
        """Lists the powers in whose name he can write in a thread. An empty name stands for the game master."""
        viewer = self.member.viewer
        names = self.member.campaign.pinned.power_names
        own = [power for power in names if power in viewer.powers]
        if key == TABLE:
            return [*own, ""] if viewer.is_game_master else own
        powers = powers_in(key)
        is_a_thread = len(powers) > 1 and key == key_of(powers) and names.keys() >= set(powers)
        return [power for power in own if is_a_thread and power in powers]

    def copies(self, key: str = "", search: str = "") -> QuerySet[Copy]:
        """Answers his letters, newest first: all of them, or one thread's, or those with every word of a search."""
        holder = self.thread(key) if key else self.box
        copies = holder.copies.all() if holder else Copy.objects.none()
        if len(search) > LONGEST_SEARCH:
            raise Malformed(f"A search can have at most {LONGEST_SEARCH} characters.", field="q")
        for word in folded(search).split():
            copies = copies.filter(letter__folded__contains=word)
        return copies.select_related("letter").defer("letter__folded").order_by("-letter_id")

    def copy(self, uid: str) -> Copy:
        """Finds one of his letters. Another's is answered just as one that does not exist."""
        found = self.copies().filter(letter__uid=uid).first()
        if not found:
            raise NotFound("You have no such letter.")
        return found

    def leaf(self, copies: QuerySet[Copy], size: int, before: str = "") -> Leaf:
        """Answers the newest page of some letters, or the page before one of them."""
        newer = self.copy(before) if before else None
        if newer:
            copies = copies.filter(letter_id__lt=newer.letter_id)
        found = list(copies[: size + 1])
        return Leaf(found[:size], len(found) > size, newer)

    def leaf_from(self, copies: QuerySet[Copy], size: int, first: str) -> Leaf:
        """Answers the page that begins with a letter."""
        start = self.copy(first).letter_id
        found = list(copies.filter(letter_id__gte=start).reverse()[: size + 1])
        newer = found.pop() if len(found) > size else None
        return Leaf(found[::-1], copies.filter(letter_id__lt=start).exists(), newer)

    @transaction.atomic
    def mark_read(self, last: Copy) -> int:
        """Marks a letter as read, with those before it in its thread, and answers how many were unread."""
        locked(self.member.campaign.pk)
        unread = Copy.objects.filter(thread=last.thread_id, unread=True, letter_id__lte=last.letter_id)
        if read := unread.update(unread=False):
            Thread.objects.filter(pk=last.thread_id).update(unread=F("unread") - read)
            stir(last.box)
        return read
