"""Quarterly statements, and how treasury, income and strength have gone, arranged for pages and the API."""

from dataclasses import dataclass
from decimal import Decimal

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.changes import PRIVATE
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import NotFound
from eia_campaign.ledger.reader import Reader
from eia_campaign.ledger.statements import filed_statements
from eia_campaign.rules.base.economy.purchases import balance, coming_statement
from eia_campaign.rules.empires.picks import accounts
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import TROOPS
from eia_campaign.rules.empires.records.statements import BOOKS, STATEMENTS, Books, Reckoning, Statement, power_of
from eia_campaign.rules.empires.tables import FORCES, MONEY
from eia_campaign.web.shared.downloads import Cell
from eia_campaign.web.shared.page import position_of
from variants.pages.timeline import Axis


@dataclass(frozen=True)
class ArrangedStatement:
    name: str
    statement: Statement
    reckoning: Reckoning
    coming: bool
    left: tuple[Decimal, Decimal] | None = None
    closed: bool = False
    """The treasury has been set since."""

    @property
    def power(self) -> str:
        return power_of(self.statement.account)

    def rows(self) -> list[list[Cell]]:
        def cell(amount: Decimal | None) -> Cell:
            return "unknown" if amount is None else amount

        lines: list[list[Cell]] = [
            [line.item.text, cell(line.money), cell(line.manpower), line.item.rule, line.item.override or ""]
            for line in self.reckoning.lines
        ]
        total = (self.reckoning.money, self.reckoning.manpower) if self.reckoning.complete else (None, None)
        heading: list[Cell] = ["Line", "Money", "Manpower", "Rule", "Overridden because"]
        return [[f"{self.name}, {self.statement.month.name}"], heading, *lines, ["In all", *map(cell, total)]]


def arranged_statements(reader: Reader, power: str = "", month: Month | None = None) -> list[ArrangedStatement]:
    """The coming statements, or those of a past quarter, as far as this reader may see them. His allies' come last."""
    viewer, found = reader.viewer, _arranged(reader, power, month)
    for ally in reader.game.power_names:
        if power in ("", ally) and viewer.is_shown(STATEMENTS.name, (ally,)) and not viewer.sees(PRIVATE, (ally,)):
            # It is drawn up from more than is shown, such as the forces. So it is drawn up as its owner has it.
            found += _arranged(Reader(reader.campaign, Viewer(powers=frozenset({ally}))), ally, month)
    if month and not found:
        raise NotFound(f"There is no statement for {month.name}.", field="month")
    return found


def _past_statement(position: Position, statement: Statement) -> ArrangedStatement:
    books = position.state.get(BOOKS, statement.account) or Books()
    reckoning = statement.reckon(position.figures)
    return ArrangedStatement(
        position.name(statement.account), statement, reckoning, coming=False, closed=books.is_closed(statement)
    )


def _arranged(reader: Reader, power: str, month: Month | None) -> list[ArrangedStatement]:
    position = position_of(reader)
    if month:
        statements = [
            each
            for each in filed_statements(reader).values()
            if each.month == month and power in ("", power_of(each.account))
        ]
        return [_past_statement(position, each) for each in statements]
    seen = [each for each in accounts(position) if reader.viewer.sees(PRIVATE, (power_of(each),))]
    statements = [coming_statement(position, each) for each in seen if power in ("", power_of(each))]
    return [
        ArrangedStatement(
            position.name(each.account), each, each.reckon(position.figures), True, balance(position, each.account)
        )
        for each in statements
    ]


@dataclass(frozen=True)
class Trend:
    title: str
    path: str
    lowest: Decimal
    highest: Decimal
    now: Decimal


def trends(reader: Reader, power: str) -> tuple[Axis, list[Trend]]:
    position, first = position_of(reader), reader.periods().start
    strengths = [
        (entry.period, FORCES.read(change.after))
        for entry in (reader.entry(1), *reader.about(FORCES.name, power, whole=False))
        for change in entry.changes
        if (change.table, change.key) == (FORCES.name, power) and not entry.struck
    ]
    reckonings = {each.month.index: each.reckon(position.figures) for each in filed_statements(reader, power).values()}
    series = {
        "Treasury": {entry.period: MONEY.read(change.after) for entry, change in reader.movements(MONEY.name, power)},
        "Income": {period: each.collected for period, each in reckonings.items() if each.complete},
        "Land factors": {
            period: Decimal(sum(each.units.get(unit, 0) for unit in TROOPS)) for period, each in strengths
        },
    }
    axis, found = Axis(Month(first), max(position.month, Month(first + 12))), []
    for title, values in series.items():
        if values:
            low, high = min(*values.values(), Decimal(0)), max(*values.values(), Decimal(1))
            steps = [
                (period - first, round(100 * (high - value) / (high - low), 1)) for period, value in values.items()
            ]
            path = (
                "M{} {}".format(*steps[0])
                + "".join(f"H{x}V{y}" for x, y in steps[1:])
                + f"H{position.month.index - first + 1}"
            )
            found.append(Trend(title, path, low, high, list(values.values())[-1]))
    return axis, found
