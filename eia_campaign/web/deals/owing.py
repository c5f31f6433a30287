"""A power's subsidies and promises, each with what that power can do about it now."""

from dataclasses import dataclass

from eia_campaign.rules.base.deals.due import promise_answers
from eia_campaign.rules.base.deals.promises import Promise
from eia_campaign.rules.base.deals.reading import promises_of
from eia_campaign.rules.empires.due import Answer
from eia_campaign.rules.empires.position import Position
from eia_campaign.web.shared.page import Page


@dataclass(frozen=True)
class Debt:
    key: str
    promise: Promise
    text: str
    is_due: bool
    is_ours: bool
    """Whether this power owes it, and is not the one that is owed."""
    answers: list[Answer]


def debts_of(page: Page, position: Position, power: str) -> list[Debt]:
    """Lists what a power owes and is owed, soonest first."""
    debts = []
    for key, promise in promises_of(position, power).items():
        is_ours = promise.power == power
        is_due = promise.is_due(position)
        answers = promise_answers(position, key, promise) if is_ours and is_due else []
        answers = [answer for answer in answers if page.viewer.acts_for(answer.power)]
        debts.append(Debt(key, promise, promise.told(position), is_due, is_ours, answers))
    return debts
