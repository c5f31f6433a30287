"""What became of a leader, read from his row before and after."""

from eia_campaign.engine.changes import Change
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.tables import LEADERS
from eia_campaign.web.gazette.stories import Column, Frame, Story, Weight

ARRIVING = Frame(after=" takes the field", after_several=" take the field", many="New commanders take the field")
LEAVING = Frame(after=" leaves the stage", after_several=" leave the stage", many="Old commanders leave the stage")
PROMOTED = Frame(after=" is promoted", after_several=" are promoted")
KILLED = Frame(after=" is killed", after_several=" are killed")


def leader_story(change: Change, position: Position, line: str) -> Story | None:
    """Tells a change to a leader as news. Whatever has no words of its own here is told by its line in the log."""
    if change.after is None:
        return Story(Column.LEADERS, line)
    after = LEADERS.read(change.after)
    if change.before is None and after.state != "in_play":  # a change of rules has only put him on the roster
        return None
    before = LEADERS.read(change.before) if change.before else after.model_copy(update={"state": "waiting"})
    power = position.name(after.power)
    who = f"{before.name} of {power}"
    if after.rank > before.rank:
        if after.name != before.name:
            return Story(Column.LEADERS, f"{who} is henceforth {after.name}", Weight.PROMOTION)
        return Story(Column.LEADERS, before.name, Weight.PROMOTION, PROMOTED, of=power)
    if before.state == after.state and after.promotion_earned:
        return Story(Column.LEADERS, line) if position.leader(change.key).rank == after.rank else None
    if before.state == after.state and before.ratings != after.ratings:
        return Story(Column.LEADERS, line)
    if (before.state, after.state) == ("waiting", "in_play"):
        return Story(Column.LEADERS, before.name, Weight.COMMANDER, ARRIVING, of=power)
    if after.state == "eliminated":
        if after.cause == "killed":
            return Story(Column.LEADERS, before.name, Weight.DEATH, KILLED, of=power)
        return Story(Column.LEADERS, before.name, Weight.COMMANDER, LEAVING, of=power)
    if after.cause == "vacancy":
        fate = f"The {after.name} is killed"
        until = f", and his office is vacant until {after.back.name}" if after.back else ""
        return Story(Column.LEADERS, fate + until, Weight.DEATH, headline=fate)
    if after.state == "wounded" and after.back:
        how = "falls ill" if after.cause == "illness" else "is wounded"
        text = f"{who} {how}, and will be out until {after.back.name}"
        return Story(Column.LEADERS, text, Weight.MINOR, headline=f"{who} {how}")
    return Story(Column.LEADERS, line, Weight.COMMANDER)
