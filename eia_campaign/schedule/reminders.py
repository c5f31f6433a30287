"""A word to those whom a deadline awaits: once before it, and once if it passes without them."""

from contextlib import suppress

from eia_campaign.accounts.access import Member
from eia_campaign.accounts.models import User
from eia_campaign.engine.refusals import NotFound
from eia_campaign.schedule.agenda import Agenda, Item
from eia_campaign.schedule.notices.queue import remind
from eia_campaign.schedule.orders import orders_in_force


def remind_awaited(agenda: Agenda, item: Item) -> None:
    deadline, orders = item.deadline, orders_in_force(agenda)
    # Each question has a deadline and reminders of its own. A month's is for everyone who has not finished.
    unfinished = [power for power in agenda.holders if power not in deadline.ready and not deadline.passed]
    whom: dict[User, list[str]] = {}
    for power in unfinished if deadline.is_step else item.awaited:
        whom.setdefault(agenda.answers_for(power), []).append(agenda.position.name(power))
        if not deadline.is_step and power in orders and (deputy := orders[power].deputy):
            whom.setdefault(deputy, []).append(f"{agenda.position.name(power)} (you are its deputy)")
    when = (
        f"The deadline was {item.when}, and the campaign waits." if deadline.passed else f"The deadline is {item.when}."
    )
    key = f"deadline/{deadline.pk}/{deadline.due_at.timestamp():.0f}/{'late' if deadline.passed else 'soon'}"
    for account, powers in whom.items():
        with suppress(NotFound):  # a deputy from outside the campaign has no notices from it
            remind(Member(account, agenda.campaign), key, deadline.title, [when, f"Awaited: {', '.join(powers)}."])
