"""A deputy sees what every player sees, and can leave an answer to each question that awaits his player."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from eia_campaign.accounts.access import no_such_campaign
from eia_campaign.accounts.models import User
from eia_campaign.engine.commands import Command, parse_command
from eia_campaign.engine.refusals import Impossible, NotYours
from eia_campaign.ledger.models import Campaign
from eia_campaign.ledger.vault import PADDED_TO, decrypt, encrypt
from eia_campaign.ledger.writer import locked, run
from eia_campaign.rules.base.turns.sealed_rounds import SealedAnswer
from eia_campaign.rules.empires.rule import Answer
from eia_campaign.schedule.agenda import Agenda, Item
from eia_campaign.schedule.models import Deadline, HeldAnswer
from eia_campaign.schedule.orders import orders_in_force


@dataclass(frozen=True)
class Asked:
    """A question that awaits the deputy's player."""

    item: Item
    answers: list[Answer]
    kept: dict[str, object]
    """The command that the deputy has left as his answer, if any."""
    told: str = ""
    """That answer in words."""

    @property
    def held(self) -> bool:
        return bool(self.kept)


class Deputy:
    def __init__(self, account: User, campaign: Campaign | None, power: str) -> None:
        if not campaign:
            raise no_such_campaign()
        self.account = account
        self.campaign = campaign
        self.power = power
        self.agenda = Agenda(campaign)
        self.player = self._appointed_by()

    def _appointed_by(self) -> User:
        orders = orders_in_force(self.agenda).get(self.power)
        if not orders or orders.deputy != self.account:
            raise no_such_campaign()
        return orders.author

    @classmethod
    def of(cls, account: User, campaign_id: int, power: str) -> "Deputy":
        return cls(account, Campaign.objects.filter(pk=campaign_id).first(), power)

    @property
    def name(self) -> str:
        return self.campaign.pinned.power_names[self.power]

    @property
    def asked(self) -> list[Asked]:
        own = HeldAnswer.objects.filter(deadline__campaign=self.campaign, power=self.power, deputy=self.account)
        held = {row.deadline_id: json.loads(decrypt(row.ciphertext) or "{}") for row in own}
        asked = []
        for item in self.agenda.items:
            question = self.agenda.questions.get(item.deadline.key)
            if question and self.power in question.powers:
                answers = [answer for answer in question.answers if answer.power == self.power]
                kept = held.get(item.deadline.pk, {})
                asked.append(Asked(item, answers, kept, self._told(kept, answers)))
        return asked

    def _told(self, kept: dict[str, object], answers: list[Answer]) -> str:
        if not kept:
            return ""
        command = parse_command(kept)
        if isinstance(command, SealedAnswer):
            return command.told(self.agenda.position)
        return next((answer.label for answer in answers if _gives(command, answer)), command.label)

    @transaction.atomic
    def hold(self, command: Command) -> None:
        """Keeps an answer for the deadline, once a preview has shown that the rules allow it."""
        self.agenda = Agenda(locked(self.campaign.pk))
        self.player = self._appointed_by()  # he may have been dismissed while he waited for the lock
        if command.override or command.dice:
            raise NotYours("A deputy can neither override a rule nor type in dice.")
        asked = self._question_answered_by(command)
        if command.is_blind(self.agenda.stand_in, self.power):
            raise NotYours(f"That answer needs a look at {self.name}'s secrets, which a deputy does not have.")
        run(self.campaign.pk, self.account, self.agenda.stand_in, command.model_copy(update={"preview": True}))
        if command.preview:
            return
        sent = command.model_dump_json(by_alias=True, exclude=Command.model_fields.keys() - {"type"})
        kept = {"deputy": self.account, "ciphertext": encrypt(sent, PADDED_TO)}
        HeldAnswer.objects.update_or_create(deadline=asked.item.deadline, power=self.power, defaults=kept)
        Deadline.objects.filter(pk=asked.item.deadline.pk).update(look_at=timezone.now())

    def _question_answered_by(self, command: Command) -> Asked:
        for asked in self.asked:
            if any(_gives(command, answer) for answer in asked.answers):
                return asked
        raise Impossible(f"That answers no question that awaits {self.name}.")


def _gives(command: Command, answer: Answer) -> bool:
    """Tells whether a command is that answer: of its type, and with every field that the answer fixes."""
    return type(command) is answer.command and answer.fields.items() <= command.model_dump(by_alias=True).items()


def deputyships(account: User, among: Iterable[int] | None = None) -> list[Deputy]:
    """Lists the powers for which this account is now the deputy, in any campaign or `among` those with these ids."""
    rows = account.deputy_for.select_related("campaign").order_by("pk")
    if among is not None:
        rows = rows.filter(campaign__in=among)
    return [
        Deputy(account, row.campaign, row.power) for row in rows if row.power in orders_in_force(Agenda(row.campaign))
    ]
