"""The list of threads with its search, a thread with its reply box, a first letter, and the opening at the end."""

from contextlib import suppress

from django.contrib import messages
from django.db import OperationalError
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from eia_campaign.engine.refusals import Impossible, Malformed, NotFound
from eia_campaign.letters import opening
from eia_campaign.letters.models import Letter
from eia_campaign.letters.readers import Readers
from eia_campaign.letters.reading import Leaf, Mailbox
from eia_campaign.letters.threads import TABLE, key_of
from eia_campaign.web.letters.forms import FirstLetterForm, ReplyForm
from eia_campaign.web.letters.headings import Heading
from eia_campaign.web.letters.quoting import Passage
from eia_campaign.web.shared.page import Page, campaign_page

PAGE = 30
CLOSED = "This campaign is archived or read-only, so no letter can be sent in it."


@campaign_page
def threads(page: Page) -> HttpResponse:
    mailbox = Mailbox(page.member)
    if search := page.request.GET.get("q", "").strip():
        return _search(page, mailbox, search)
    headings = [Heading(page, thread.key, thread) for thread in mailbox.threads()]
    if not any(heading.is_table for heading in headings):
        headings.append(Heading(page, TABLE))
    context = {
        "headings": headings,
        "readers": Readers.of(page.member),
        "opening": opening.Opening.of(page.member) if opening.is_over(page.member) else None,
    }
    return page.render("letters/threads.html", context)


def _search(page: Page, mailbox: Mailbox, search: str) -> HttpResponse:
    try:
        leaf = mailbox.leaf(mailbox.copies(search=search), PAGE, page.request.GET.get("before", ""))
    except Malformed as fault:
        return page.render("letters/found.html", {"search": search, "error": fault.message})
    letters = [copy.letter for copy in leaf.copies]
    found = [(Heading(page, letter.thread), letter, Passage.of(letter.text, search)) for letter in letters]
    older = letters[-1] if leaf.has_older else None
    return page.render("letters/found.html", {"search": search, "found": found, "older": older})


@campaign_page
def conversation(page: Page, thread: str) -> HttpResponse:
    request = page.request
    if request.method == "POST" and page.campaign.is_closed:
        return _unsent(page, CLOSED, 403)
    mailbox = Mailbox(page.member)
    heading = Heading(page, thread)
    readers = Readers.of(page.member)
    writers = mailbox.writers_in(thread)
    form = ReplyForm(page, writers, readers, thread)
    sender = request.GET.get("as", page.seat_in_hand)
    if sender and sender in writers:
        form.initial["sender"] = sender
    if letter := form.send():
        return _show(page, letter)
    try:
        copies = mailbox.copies(thread)
    except NotFound as refusal:
        if not form.is_bound:
            raise
        return _unsent(page, refusal.message, 404)  # he lost the seat while he wrote the thread's first letter
    if "from" in request.GET:
        leaf = mailbox.leaf_from(copies, PAGE, request.GET["from"])
    else:
        leaf = mailbox.leaf(copies, PAGE, request.GET.get("before", ""))
    is_arriving = request.method == "GET" and not request.GET and "X-Refresh" not in request.headers
    if is_arriving and leaf.has_older and leaf.copies[-1].unread:
        first_unread = copies.filter(unread=True).reverse()[0]
        return redirect(f"{heading.url}?from={first_unread.letter.uid}#new")
    _mark_read(page, mailbox, leaf)
    shown = leaf.copies[::-1]
    context = {
        "heading": heading,
        "readers": readers,
        "leaf": leaf,
        "copies": shown,
        "first_unread": next((copy for copy in shown if copy.unread), None),
        "form": form if form.is_bound or (writers and not page.campaign.is_closed) else None,
    }
    return page.render("letters/thread.html", context, status=form.status)


def _unsent(page: Page, message: str, status: int) -> HttpResponse:
    """Hands back a letter for which there is no longer a box."""
    context = {"message": message, "text": page.request.POST.get("text", "")}
    return page.render("letters/unsent.html", context, status=status)


def _mark_read(page: Page, mailbox: Mailbox, leaf: Leaf) -> None:
    if not any(copy.unread for copy in leaf.copies):
        return
    with suppress(OperationalError):  # a full disk must not keep him from reading
        if mailbox.mark_read(leaf.copies[0]):
            page.letter_stirs += 1  # that stirs his other pages, and is no news to this one


def _show(page: Page, letter: Letter) -> HttpResponse:
    return redirect(f"{page.url('players:thread', letter.thread)}#end")


@campaign_page
def write(page: Page) -> HttpResponse:
    """Begins a thread. A link that names its powers leads straight to it, since it may have letters already."""
    if page.request.method == "POST" and page.campaign.is_closed:
        return _unsent(page, CLOSED, 403)
    asked = page.request.GET
    own = list(page.own_powers)
    sender = asked.get("from", page.seat_in_hand)
    if page.request.method == "GET":
        if page.campaign.is_closed:
            return redirect(page.url("players:letters"))
        if not own:
            return redirect(page.url("players:thread", TABLE))
        thread = key_of([sender, *asked.getlist("to")])
        writers = Mailbox(page.member).writers_in(thread)
        if sender in writers:
            query = f"?as={sender}" if len(writers) > 1 else ""
            return redirect(f"{page.url('players:thread', thread)}{query}#end")
    readers = Readers.of(page.member)
    form = FirstLetterForm(page, readers)
    if sender in own:
        form.initial["sender"] = sender
    if letter := form.send():
        return _show(page, letter)
    return page.render("letters/write.html", {"form": form, "readers": readers}, status=form.status)


@require_POST
@campaign_page
def open_letters(page: Page) -> HttpResponse:
    try:
        opening.answer(page.member, agrees=page.request.POST.get("agrees") == "yes")
    except Impossible as refusal:
        messages.error(page.request, refusal.message)
    return redirect(page.url("players:letters"))
