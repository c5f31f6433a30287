"""Your letters: reading, searching and sending them, marking them as read, and opening them at the end."""

from datetime import datetime
from typing import Literal

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import BaseModel, ConfigDict, Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from eia_campaign.api.views import View, answers, reply
from eia_campaign.engine import commands
from eia_campaign.engine.month import Month
from eia_campaign.engine.values import Name
from eia_campaign.hosting.limits import leave_uncounted
from eia_campaign.letters import opening
from eia_campaign.letters.models import Letter, Thread
from eia_campaign.letters.readers import Readers
from eia_campaign.letters.reading import Mailbox
from eia_campaign.letters.sending import NewLetter, send
from eia_campaign.letters.threads import TABLE, powers_in

PAGE = 50


class LetterAnswer(BaseModel):
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    id: str = Field(description="It is random, and says nothing of other letters.")
    thread: str = Field(description="Its powers in alphabetical order with commas between them, or `table`.")
    sender: str | None = Field(alias="from", description="Null for the game master.")
    to: list[str] | Literal["table"]
    author: str = Field(description="The name of the account that wrote it.")
    month: Month
    at: datetime
    text: str
    unread: bool
    copied_to_game_master: bool

    @classmethod
    def of(cls, letter: Letter, *, unread: bool) -> "LetterAnswer":
        others = [power for power in powers_in(letter.thread) if power != letter.sender]
        return cls.model_validate(
            {
                "id": letter.uid,
                "thread": letter.thread,
                "from": letter.sender or None,
                "to": others or TABLE,
                "author": letter.signed,
                "month": letter.month,
                "at": letter.at,
                "text": letter.text,
                "unread": unread,
                "copied_to_game_master": letter.overseen,
            }
        )


class LetterList(BaseModel):
    results: list[LetterAnswer]
    next: str | None = Field(description="The address of the older letters, if there are any.")


class ThreadAnswer(BaseModel):
    id: str
    powers: list[str] = Field(description="Empty for the table's thread.")
    unread: int
    last: LetterAnswer

    @classmethod
    def of(cls, thread: Thread, account_id: int) -> "ThreadAnswer":
        last = LetterAnswer.of(thread.last, unread=thread.unread > 0 and thread.last.author_id != account_id)
        return cls(id=thread.key, powers=powers_in(thread.key), unread=thread.unread, last=last)


class ThreadList(BaseModel):
    results: list[ThreadAnswer]
    game_master_reads: bool = Field(description="Whether the game master gets a copy of a letter that is sent now.")


class LettersRead(commands.Request):
    letter: Name = Field(description="The id of the last letter that you have read in a thread.")


class OpeningChange(commands.Request):
    agree: bool


class OpeningAnswer(BaseModel):
    possible: bool = Field(description="True once the game is over, unless the campaign can only be read.")
    agreed: list[str]
    awaited: list[str]
    opened_at: datetime | None


class LettersView(View):
    def mailbox(self) -> Mailbox:
        return Mailbox(self.member())

    def threads(self, mailbox: Mailbox) -> Response:
        results = [ThreadAnswer.of(thread, self.account.pk) for thread in mailbox.threads()]
        return reply(ThreadList(results=results, game_master_reads=bool(Readers.of(mailbox.member).overseer)))


class Letters(LettersView):
    @extend_schema(
        operation_id="letters_list",
        parameters=[
            OpenApiParameter("thread", str, description="Only this thread's, such as `austria,france` or `table`."),
            OpenApiParameter("q", str, description="Only those with all of these words, whatever the case or accents."),
            OpenApiParameter("before", str, description="Only those before the letter with this id."),
        ],
        responses=answers(LetterList, 400, 404),
    )
    def get(self, request: Request, campaign_id: int) -> Response:
        """The letters that you can read, newest first, fifty a page. This marks none as read."""
        mailbox = self.mailbox()
        copies = mailbox.copies(request.GET.get("thread", ""), request.GET.get("q", ""))
        leaf = mailbox.leaf(copies, PAGE, request.GET.get("before", ""))
        results = [LetterAnswer.of(copy.letter, unread=copy.unread) for copy in leaf.copies]
        older = replace_query_param(request.build_absolute_uri(), "before", results[-1].id) if leaf.has_older else None
        return reply(LetterList(results=results, next=older))

    @extend_schema(request=NewLetter, responses=answers(LetterAnswer, 400, 403, 404, 409, 413, 422, 429, status=201))
    def post(self, request: Request, campaign_id: int) -> Response:
        """Sends a letter. It makes no entry in the log."""
        letter = send(self.mailbox().member, NewLetter.parse(request.data))
        leave_uncounted(request)
        return reply(LetterAnswer.of(letter, unread=False), 201)


class Threads(LettersView):
    @extend_schema(operation_id="threads_list", responses=answers(ThreadList, 404))
    def get(self, request: Request, campaign_id: int) -> Response:
        """The threads in which you have a letter, the latest first."""
        return self.threads(self.mailbox())


class Read(LettersView):
    @extend_schema(request=LettersRead, responses=answers(ThreadList, 400, 404))
    def post(self, request: Request, campaign_id: int) -> Response:
        """Marks a letter as read, with those before it in its thread. No one else learns of it."""
        mailbox = self.mailbox()
        mailbox.mark_read(mailbox.copy(LettersRead.parse(request.data).letter))
        return self.threads(mailbox)


class Opening(LettersView):
    @extend_schema(responses=answers(OpeningAnswer, 404))
    def get(self, request: Request, campaign_id: int) -> Response:
        """Who has agreed to open the letters, now that the game is over."""
        return reply(OpeningAnswer(**vars(opening.Opening.of(self.mailbox().member))))

    @extend_schema(request=OpeningChange, responses=answers(OpeningAnswer, 400, 404, 422))
    def put(self, request: Request, campaign_id: int) -> Response:
        """Gives or withdraws your agreement. When the last one agrees, they are opened for good."""
        opening.answer(self.mailbox().member, agrees=OpeningChange.parse(request.data).agree)
        return self.get(request, campaign_id)


LETTERS = "campaigns/<int:campaign_id>/letters/"
urlpatterns = [
    path(LETTERS, Letters.as_view(), name="letters"),
    path(f"{LETTERS}threads/", Threads.as_view(), name="threads"),
    path(f"{LETTERS}read/", Read.as_view(), name="letters_read"),
    path(f"{LETTERS}opening/", Opening.as_view(), name="letters_opening"),
]
