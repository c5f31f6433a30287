"""Offers and promises as due items. None has a `question`, so no deadline, turn or month ever waits for one."""

from collections.abc import Iterator
from functools import partial

from eia_campaign.engine.month import Month
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import json_number
from eia_campaign.engine.words import dollars, listed
from eia_campaign.rules.base.calendar.months import Months
from eia_campaign.rules.base.deals.commands import AnswerDeal, AnswerPromise
from eia_campaign.rules.base.deals.facts import PromiseDue
from eia_campaign.rules.base.deals.offers import DEALS
from eia_campaign.rules.base.deals.promises import PROMISES, Promise
from eia_campaign.rules.base.economy.gifts import Gifts, Give
from eia_campaign.rules.empires.due import Answer, Due, Event
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.turn import Turn


def offers_due(position: Position) -> Iterator[Due]:
    for deal, offer in position.state.rows(DEALS).items():
        if not offer.awaited:
            continue
        answers = [
            Answer(AnswerDeal, {"power": power, "deal": deal, "accept": accept}, power, text=text)
            for power in offer.awaited
            for accept, text in ((True, "Accept"), (False, "Decline"))
        ]
        to = listed(map(position.name, offer.to))
        why = Why(f"{position.name(offer.power)} offers {to} a deal, until {offer.until.name} closes.")
        yield Due(f"deal/{deal}", why, offer.awaited, answers, secret=True, kind="deal", about=deal)


def promises_due(position: Position) -> Iterator[Due]:
    for key, promise in position.state.rows(PROMISES).items():
        if not promise.is_due(position):
            continue
        why = Why(promise.told(position))
        answers = promise_answers(position, key, promise)
        id = f"promise/{key}/{promise.due}"
        yield Due(id, why, (promise.power,), answers, secret=True, kind="promise", about=key)


def promise_answers(position: Position, key: str, promise: Promise) -> list[Answer]:
    """Lists the buttons of the power that owes."""
    power = promise.power
    which = {"power": power, "promise": key, "due": str(promise.due)}
    if not promise.amount:
        return [
            Answer(AnswerPromise, {**which, "kept": True}, power, text="I have kept it", one_tap=True),
            Answer(AnswerPromise, {**which, "kept": False}, power, text="I will not keep it"),
        ]
    answers = []
    if position.find(Gifts) and promise.is_due(position):
        gift: dict[str, str | float] = {"from": power, "to": promise.to, "amount": json_number(promise.owed)}
        answers.append(Answer(Give, gift, power, text=f"Pay {dollars(promise.owed)}", one_tap=True))
    answers.append(Answer(AnswerPromise, {**which, "kept": False}, power, text="Do not pay"))
    return answers


def promises_coming(position: Position, first: Month, last: Month) -> Iterator[Event]:
    """Puts each payment and promise on its parties' calendars. They are told of it as its month opens."""
    for promise in position.state.rows(PROMISES).values():
        news = PromiseDue(deal=promise.deal, power=promise.power, to=promise.to, payment=bool(promise.amount))
        what = f"{dollars(promise.amount)}." if promise.amount else f"“{promise.text}”"
        why = Why(f"{news.told(position)}: {what}", fact=news)
        tell = partial(Turn.tell, powers=news.powers, why=why)
        month = promise.due
        for _ in range(promise.payments):
            if month > last:
                break
            if month >= first:
                yield Event(month, why, news.powers, tell, secret=True)
            month = position.rule(Months).next_quarter_end(month + 1)
