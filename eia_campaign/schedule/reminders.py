"""Reminds those whom a deadline awaits: once before it, and once if it passes without them."""

from eia_campaign.accounts.access import Member
from eia_campaign.accounts.models import User
from eia_campaign.schedule.agenda import Agenda, Item
from eia_campaign.schedule.models import Deadline
from eia_campaign.schedule.notices.queue import remind, remind_deputy
from eia_campaign.schedule.orders import orders_in_force


def remind_awaited(agenda: Agenda, item: Item) -> None:
    deadline = item.deadline
    orders = orders_in_force(agenda)
    if deadline.passed:
        key = _key(deadline, "late")
        subject = f"Overdue: {deadline.title}"
        when = f"The deadline was {item.when}, and the campaign waits."
    else:
        key = _key(deadline, "soon")
        subject = f"Reminder: {deadline.title}"
        when = f"The deadline is {item.when}."
    whom: dict[User, list[str]] = {}
    for power in _powers_to_remind(agenda, item):
        name = agenda.position.name(power)
        whom.setdefault(agenda.answers_for(power), []).append(name)
        if not deadline.is_step and power in orders:
            remind_deputy(orders[power], key, subject, [when, f"Awaited: {name}, whose deputy you are."])
    if item.needs_game_master and not deadline.is_step:
        whom.setdefault(agenda.campaign.game_master, []).append("the game master")
    for account, powers in whom.items():
        remind(Member(account, agenda.campaign), key, subject, [when, f"Awaited: {', '.join(powers)}."])


def _powers_to_remind(agenda: Agenda, item: Item) -> list[str]:
    """Lists those who owe a question its answer, or who have not finished with the month or the phase."""
    deadline = item.deadline
    if not deadline.is_step:
        return list(item.awaited)
    if deadline.passed:  # only questions hold it up now, and each has reminders of its own
        return []
    return [power for power in agenda.holders if power not in deadline.ready]


def report_fault(agenda: Agenda, deadline: Deadline, fault: str) -> None:
    """Tells the game master why the clock could not go on. No entry says so, and only he can mend it."""
    game_master = Member(agenda.campaign.game_master, agenda.campaign)
    remind(game_master, _key(deadline, "fault"), "The clock could not go on", [f"{deadline.title}.", fault])


def _key(deadline: Deadline, occasion: str) -> str:
    return f"deadline/{deadline.pk}/{deadline.due_at.timestamp():.0f}/{occasion}"
