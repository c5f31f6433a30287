"""What one command did, in the words of one message."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from eia_campaign.accounts.access import Member
from eia_campaign.engine.audiences import Viewer, view
from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.state import State
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.base.orders.enclosures import has_report
from eia_campaign.rules.base.orders.report import rolls_in_the_lines
from eia_campaign.rules.empires.due import told_once
from eia_campaign.rules.empires.facts import headline_for
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import Due

MOST_LINES = 300


@dataclass(frozen=True)
class Outlook:
    """A campaign at one moment, for one member through one channel."""

    member: Member
    position: Position

    @classmethod
    def of(cls, member: Member, state: State, viewer: Viewer) -> "Outlook":
        position = member.game.position(view(state, viewer))
        assert isinstance(position, Position)
        return cls(member, position)

    @cached_property
    def due(self) -> list[Due]:
        """Lists the due items, without the figures still to be entered, which can be dozens and hold nobody up."""
        return [item for item in told_once(self.position.due()) if item.kind != "figure"]

    @property
    def own(self) -> list[Due]:
        """Lists the due items that await this member."""
        return [item for item in self.due if self._whom(item)]

    def awaited(self, times: Mapping[str, str]) -> list[str]:
        lines = []
        for item in self.own:
            when = times.get(item.part_of or item.id)
            deadline = f" The deadline is {when}." if when else ""
            lines.append(f"Waiting for {self._whom(item)}: {item.why.text}{deadline}")
        return lines

    def _whom(self, item: Due) -> str:
        """Names the member's powers that an item awaits, or the game master. It is empty if he is not awaited."""
        viewer = self.member.viewer
        if not item.powers:
            return "the game master" if viewer.is_game_master else ""
        return ", ".join(self.position.name(power) for power in item.powers if power in viewer.powers)


class News:
    """One command's entries, as one member may be told them through one channel."""

    def __init__(self, member: Member, viewer: Viewer, entries: Sequence[LogEntry]) -> None:
        self.member = member
        self.entries = Reader(member.campaign, viewer).seen(entries)
        self.before = Outlook.of(member, _state_before(State(member.campaign.state), entries), viewer)
        self.after = Outlook.of(member, State(member.campaign.state), viewer)

    @property
    def is_others_business(self) -> bool:
        """Tells whether the command was private, and this channel may not even hear that it was given."""
        return all(entry.is_private and not entry.lines for entry in self.entries)

    @property
    def subject(self) -> str:
        headline = headline_for(self.entries[-1], self.member.viewer.powers, self.after.position)
        return f"{headline}. You are awaited" if self._newly_awaited else headline

    @property
    def report(self) -> LogEntry | None:
        """Answers the entry that is a turn's report, if there is one that this channel may be told."""
        return next(filter(has_report, self.entries), None)

    @property
    def _newly_awaited(self) -> bool:
        return bool({item.id for item in self.after.own} - {item.id for item in self.before.own})

    @property
    def concerns_member(self) -> bool:
        if self.before.position.month != self.after.position.month or self._newly_awaited:
            return True
        if self.entries[-1].actor == self.member.account.username:
            return False  # he has just seen it
        # That a rival has sealed his answer changes a row of everyone's, and is no news to anyone.
        told = [entry for entry in self.entries if entry.lines or not entry.type.startswith("answer.")]
        changes = (change for entry in told for change in entry.changes)
        named = {power for change in changes for power in change.powers}
        return not self.member.viewer.powers.isdisjoint(named | {self.entries[-1].power})

    @property
    def lines(self) -> list[str]:
        last = self.entries[-1]
        lines = [f"{self.member.game.period_name(last.period)}, by {last.actor}."]
        if last.reason:
            lines.append(f"Reason: {last.reason}")
        if last.override:
            lines.append(f"Override: {last.override}")
        for entry in self.entries:
            bullets = _bullets(entry)
            if bullets and len(self.entries) > 1:
                lines.append(entry.title)
            lines += bullets
        if len(lines) > MOST_LINES:
            return [*lines[: MOST_LINES - 1], "The rest is in the log."]
        return lines


def _bullets(entry: LogEntry) -> list[str]:
    in_the_lines = rolls_in_the_lines(entry)
    untold = [roll for roll in entry.rolls if roll not in in_the_lines]
    rolls = [f"{roll.label}: rolled {', '.join(map(str, roll.faces))}" for roll in untold]
    lines = [line.text for line in entry.lines]
    # A long message is cut short, and a report's lines matter more than its dice.
    told = lines + rolls if has_report(entry) else rolls + lines
    return [f"• {text}" for text in told]


def _state_before(state: State, entries: Sequence[LogEntry]) -> State:
    """Takes the entries' changes back out of the state, last first."""
    changes = [change for entry in entries for change in entry.changes]
    for change in reversed(changes):
        if change.op != "note":
            op = "remove" if change.before is None else "set"
            state.apply(change.model_copy(update={"op": op, "after": change.before}))
    return state
