"""The game master's own amounts on a statement's lines. An override stays with its rule, wherever that line moves."""

import hashlib
import re
from collections import Counter

from eia_campaign.engine.changes import PRIVATE
from eia_campaign.engine.state import Table, by_key
from eia_campaign.rules.base.economy.plan import PLANS, Override, plan_of
from eia_campaign.rules.empires.in_force import VALUES, value_key
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.statements import Item
from eia_campaign.rules.empires.turn import Turn

NUMBERED = re.compile(r"adjustment-\d+")

# Older campaigns stored an override under its line's number. This remembers which line had that number.
NUMBERED_LINES: Table[dict[str, str]] = Table(
    "numbered_lines", dict[str, str], topic=PRIVATE, powers=by_key, derived=True
)


def adjustment_items(position: Position, power: str) -> list[Item]:
    """Lists what the rules in force add to a power's income, a line for each."""
    items = []
    seen: Counter[str] = Counter()
    for number, line in enumerate(position.state[VALUES, value_key("income", power)].lines):
        if not line.amount:
            continue
        digest = hashlib.sha256(f"{line.rule}\n{line.text}".encode()).hexdigest()[:8]
        seen[digest] += 1
        item = Item(
            key=f"adjustment-{number}",
            rule_key=f"rule-{digest}-{seen[digest]}",
            step="income",
            text=line.text,
            rule=line.rule,
            money=line.amount,
        )
        items.append(item)
    return items


def _numbered_lines(position: Position, account: str) -> dict[str, str]:
    """Finds the fixed key of each override that is stored under a line's number."""
    numbered = [key for key in plan_of(position, account).overrides if NUMBERED.fullmatch(key)]
    if not numbered:
        return {}
    lines = {item.key: item.fixed_key for item in adjustment_items(position, account)}
    lines |= position.state.get(NUMBERED_LINES, account) or {}
    return {key: lines.get(key, f"lapsed-{key}") for key in numbered}


def remember_numbered_lines(turn: Turn) -> None:
    """Records which line each numbered override belongs to.

    Call it before the values in force are worked out again, while the numbers still hold.
    """
    accounts = turn.state.table(PLANS.name).keys() | turn.state.table(NUMBERED_LINES.name).keys()
    for account in sorted(accounts):
        lines = _numbered_lines(turn, account)
        if lines:
            turn.set(NUMBERED_LINES, account, lines)
        else:
            turn.remove(NUMBERED_LINES, account)


def overrides_of(position: Position, account: str) -> dict[str, Override]:
    """Lists an account's overrides, by the fixed key of each line."""
    numbered = _numbered_lines(position, account)
    return {numbered.get(key, key): override for key, override in plan_of(position, account).overrides.items()}


def apply_overrides(position: Position, account: str, items: list[Item]) -> list[Item]:
    overrides = overrides_of(position, account)
    if "other" in overrides:
        items = [*items, Item(key="other", step="spending", text="Anything else")]
    return [
        item.overridden(**vars(overrides[item.fixed_key])) if item.fixed_key in overrides else item for item in items
    ]
