"""Puts copies into a box, and takes them out. The caller holds the campaign's lock."""

from collections import defaultdict

from django.db.models import Count, F, Max, Q, QuerySet

from eia_campaign.letters.models import Box, Copy, Letter, Right, Thread

AT_ONCE = 1000  # copies in one insert


def stir(box: Box) -> None:
    """Has the owner's open pages refresh themselves."""
    Box.objects.filter(pk=box.pk).update(stirs=F("stirs") + 1)


def deliver(box: Box, letters: QuerySet[Letter], right: Right, *, unread: bool = False) -> None:
    """Gives a box a copy of each of the letters that it lacks."""
    lacking = letters.exclude(copies__box=box).order_by("pk")
    by_thread = defaultdict(list)
    for letter_id, key in lacking.values_list("pk", "thread"):
        by_thread[key].append(letter_id)
    if not by_thread:
        return
    for key, letter_ids in by_thread.items():
        thread, _ = Thread.objects.get_or_create(box=box, key=key, defaults={"last_id": letter_ids[-1]})
        copies = (Copy(box=box, thread=thread, letter_id=each, right=right, unread=unread) for each in letter_ids)
        Copy.objects.bulk_create(copies, AT_ONCE)
        thread.last_id = max(thread.last_id, letter_ids[-1])
        if unread:
            thread.unread += len(letter_ids)
        thread.save()
    if unread:
        Box.objects.filter(pk=box.pk).update(untold=True)
    stir(box)


def take_back(box: Box, right: Right) -> None:
    """Removes the copies that a box holds by one right."""
    removed, _ = box.copies.filter(right=right).delete()
    if not removed:
        return
    for thread in box.threads.all():
        left = thread.copies.aggregate(last_id=Max("letter"), unread=Count("pk", filter=Q(unread=True)))
        if left["last_id"]:
            Thread.objects.filter(pk=thread.pk).update(**left)
        else:
            thread.delete()
    stir(box)
