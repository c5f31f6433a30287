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
from eia_campaign.web.shared.chart import SHORTEST, stepped_path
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

    @property
    def is_provisional(self) -> bool:
        return any(line.provisional for line in self.reckoning.lines)

    def rows(self) -> list[list[Cell]]:
        """Lays the statement out as the rows of a spreadsheet."""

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
    """Lists the coming statements, or a past quarter's, that this reader may see. His allies' come last."""
    viewer = reader.viewer
    found = _arranged(reader, power, month)
    for ally in reader.game.power_names:
        if power in ("", ally) and viewer.is_shown(STATEMENTS.name, (ally,)) and not viewer.sees(PRIVATE, (ally,)):
            # A statement is drawn up from more than is shown, such as the forces, so it is read as its owner.
            found += _arranged(Reader(reader.campaign, Viewer(powers=frozenset({ally}))), ally, month)
    if month and not found:
        raise NotFound(f"There is no statement for {month.name}.", field="month")
    return found


def _arrange_past(position: Position, statement: Statement) -> ArrangedStatement:
    books = position.state.get(BOOKS, statement.account) or Books()
    reckoning = statement.reckon(position.figures)
    return ArrangedStatement(
        position.name(statement.account), statement, reckoning, coming=False, closed=books.is_closed(statement)
    )


def _arrange_coming(position: Position, statement: Statement) -> ArrangedStatement:
    reckoning = statement.reckon(position.figures)
    left = balance(position, statement.account)
    return ArrangedStatement(position.name(statement.account), statement, reckoning, coming=True, left=left)


def _arranged(reader: Reader, power: str, month: Month | None) -> list[ArrangedStatement]:
    position = position_of(reader)
    if month:
        statements = [
            each
            for each in filed_statements(reader).values()
            if each.month == month and power in ("", power_of(each.account))
        ]
        return [_arrange_past(position, each) for each in statements]
    seen = [each for each in accounts(position) if reader.viewer.sees(PRIVATE, (power_of(each),))]
    statements = [coming_statement(position, each) for each in seen if power in ("", power_of(each))]
    return [_arrange_coming(position, each) for each in statements]


@dataclass(frozen=True)
class Trend:
    """One of a power's totals over time. `path` is the SVG path of its line."""

    title: str
    path: str
    lowest: Decimal
    highest: Decimal
    now: Decimal


def trends(reader: Reader, power: str) -> tuple[Axis, list[Trend]]:
    position = position_of(reader)
    first = Month(reader.periods().start)
    series = {
        "Treasury": _treasury_by_period(reader, power),
        "Income": _income_by_period(reader, position, power),
        "Land factors": _land_factors_by_period(reader, power),
    }
    axis = Axis(first, max(position.month, first + SHORTEST))
    return axis, [_trend(title, values, first, position.month) for title, values in series.items() if values]


def _treasury_by_period(reader: Reader, power: str) -> dict[int, Decimal]:
    return {entry.period: MONEY.read(change.after) for entry, change in reader.movements(MONEY.name, power)}


def _income_by_period(reader: Reader, position: Position, power: str) -> dict[int, Decimal]:
    statements = filed_statements(reader, power).values()
    reckonings = {each.month.index: each.reckon(position.figures) for each in statements}
    return {period: each.collected for period, each in reckonings.items() if each.complete}


def _land_factors_by_period(reader: Reader, power: str) -> dict[int, Decimal]:
    factors = {}
    for entry in (reader.entry(1), *reader.about(FORCES.name, power, whole=False)):
        for change in entry.changes:
            if change.table == FORCES.name and change.key == power and not entry.struck:
                units = FORCES.read(change.after).units
                factors[entry.period] = Decimal(sum(units.get(unit, 0) for unit in TROOPS))
    return factors


def _trend(title: str, values: dict[int, Decimal], first: Month, last: Month) -> Trend:
    low = min(*values.values(), Decimal(0))
    high = max(*values.values(), Decimal(1))
    points = []
    for period, value in values.items():
        percent_from_top = round(100 * (high - value) / (high - low), 1)
        points.append((period - first.index, percent_from_top))
    start, _ = points[0]
    path = stepped_path(points, start=start, end=last - first + 1)
    return Trend(title, path, low, high, now=list(values.values())[-1])
