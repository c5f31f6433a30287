"""The figures that a box can settle, sorted into cards with the weightiest first."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from django.utils.text import slugify

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.changes import PRIVATE
from eia_campaign.engine.words import dollars, plain
from eia_campaign.rules.base.economy.purchases import coming_statement
from eia_campaign.rules.empires.figures import Figure
from eia_campaign.rules.empires.picks import accounts
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.statements import Reckoning, power_of
from eia_campaign.rules.empires.tables import MINORS

TRACK = "The status track"
INCOMES = "The powers' income"
HELD_MINORS = "Minors that someone holds"
PRICES = "Prices"
TRADE = "Trade and gold"
OTHER_MINORS = "Other minors"
WEIGHTIEST = (TRACK, INCOMES, HELD_MINORS, PRICES, TRADE, "Victory targets", "Political points")

BY_TOPIC = {
    "track": TRACK,
    "target": "Victory targets",
    **dict.fromkeys(("price", "manpower", "months", "upkeep"), PRICES),
    **dict.fromkeys(("trade", "colonies", "gold"), TRADE),
}
# Only statements use the figures of these topics, so a campaign that keeps its money on paper is not asked for them.
STATEMENT_TOPICS = ("home", "manpower", "months", "province", "trade", "colonies", "gold", "manipulation")


@dataclass(frozen=True)
class Card:
    title: str
    figures: list[Figure]

    @property
    def key(self) -> str:
        return slugify(self.title)

    @property
    def checked(self) -> int:
        return sum(figure.trust == "entered" for figure in self.figures)

    @property
    def is_done(self) -> bool:
        return self.checked == len(self.figures)


def _title(position: Position, figure: Figure) -> str:
    """Answers the title of the card that a figure belongs on."""
    topic, _, rest = figure.key.partition(".")
    subject = rest.partition(".")[0]
    book = position.rulebook
    if topic in BY_TOPIC:
        return BY_TOPIC[topic]
    if topic == "province":
        owner = next(row.owner for row in book.provinces if figure.key.startswith(f"province.{row.key}."))
        return f"{position.name(owner)}'s provinces" if owner else "Other provinces"
    if subject in book.power:
        return INCOMES if topic == "home" else f"{position.name(subject)}'s national card"
    if topic == "home":
        minor = position.state.get(MINORS, subject)
        return HELD_MINORS if minor and minor.controller else OTHER_MINORS
    if topic in ("army", "morale", "corps") and subject in book.minor:
        return "The minors' forces"
    return figure.source.removeprefix("Base game: ").capitalize()


def cards_of(position: Position) -> list[Card]:
    grouped: dict[str, list[Figure]] = {title: [] for title in WEIGHTIEST}
    grouped |= {f"{name}'s national card": [] for name in position.power_names.values()}
    for key, listed in position.rulebook.figure.items():
        is_used = position.keeps_money or key.partition(".")[0] not in STATEMENT_TOPICS
        if listed.from_the_box and is_used:
            grouped.setdefault(_title(position, listed), []).append(position.figures[key])
    return [Card(title, figures) for title, figures in grouped.items() if figures]


def effects(position: Position, viewer: Viewer, values: Mapping[str, str]) -> Iterator[str]:
    """Tells what entering these values would do to each coming statement that the viewer may see."""
    changed = Position(position.rulebook, position.rules, position.figures.with_entered(values), position.state)
    for account in accounts(position):
        if not viewer.sees(PRIVATE, (power_of(account),)):
            continue
        old = coming_statement(position, account).reckon(position.figures)
        new = coming_statement(changed, account).reckon(changed.figures)
        if position.keeps_money and _total(new) != _total(old):
            yield f"{position.name(account)}'s quarter comes to {_total(new)}, in place of {_total(old)}."
        old_texts = {line.item.text for line in old.lines}
        for line in new.lines:
            if line.item.text not in old_texts:
                yield f"{position.name(account)}: {line.item.text}."


def _total(reckoning: Reckoning) -> str:
    if not reckoning.complete:
        return "an unknown sum"
    return f"{dollars(reckoning.money)} and {plain(reckoning.manpower)} manpower"
