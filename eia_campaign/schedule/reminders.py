"""A word to those whom a deadline awaits: once before it, and once if it passes without them."""

from eia_campaign.accounts.access import Member
from eia_campaign.accounts.models import User
from eia_campaign.schedule.agenda import Agenda, Item
from eia_campaign.schedule.models import Deadline
from eia_campaign.schedule.notices.queue import remind, remind_deputy
from eia_campaign.schedule.orders import orders_in_force


def remind_awaited(agenda: Agenda, item: Item) -> None:
    deadline, orders = item.deadline, orders_in_force(agenda)
    when = (
        f"The deadline was {item.when}, and the campaign waits." if deadline.passed else f"The deadline is {item.when}."
    )
    key = _key(deadline, "late" if deadline.passed else "soon")
    subject = f"{'Overdue' if deadline.passed else 'Reminder'}: {deadline.title}"
    # Each question has a deadline and reminders of its own. A month's is for everyone who has not finished.
    unfinished = [power for power in agenda.holders if power not in deadline.ready and not deadline.passed]
    whom: dict[User, list[str]] = {}
    for power in unfinished if deadline.is_step else item.awaited:
        name = agenda.position.name(power)
        whom.setdefault(agenda.answers_for(power), []).append(name)
        if not deadline.is_step and power in orders:
            remind_deputy(orders[power], key, subject, [when, f"Awaited: {name}, whose deputy you are."])
    if item.needs_game_master and not deadline.is_step:
        whom.setdefault(agenda.campaign.game_master, []).append("the game master")
    for account, powers in whom.items():
        remind(Member(account, agenda.campaign), key, subject, [when, f"Awaited: {', '.join(powers)}."])


def report_fault(agenda: Agenda, deadline: Deadline, fault: str) -> None:
    """No entry tells of it, and only the game master can mend it."""
    game_master = Member(agenda.campaign.game_master, agenda.campaign)
    remind(game_master, _key(deadline, "fault"), "The clock could not go on", [f"{deadline.title}.", fault])


def _key(deadline: Deadline, occasion: str) -> str:
    return f"deadline/{deadline.pk}/{deadline.due_at.timestamp():.0f}/{occasion}"
