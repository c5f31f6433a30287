"""Guides to the forms of the record itself: figures, rules, corrections and deadlines."""

from collections.abc import Iterable, Iterator, Mapping

from eia_campaign.engine.commands import Choice
from eia_campaign.engine.picks import powers
from eia_campaign.engine.words import dollars
from eia_campaign.ledger.commands.adopting import AdoptRules
from eia_campaign.ledger.commands.books import (
    ANYTHING_ELSE,
    CorrectSheet,
    StrikePurchase,
    purchases_on_the_way,
    statements_of,
)
from eia_campaign.ledger.commands.figures import EnterFigure, EnterFigures
from eia_campaign.ledger.commands.showing import ShowSheet, shown_to
from eia_campaign.ledger.reader import Reader
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.records.armies import ARRIVALS
from eia_campaign.rules.empires.records.showing import are_allies
from eia_campaign.schedule.commands import DeadlineCommand
from eia_campaign.web.actions.guide import Guide, guides


@guides(AdoptRules)
class AdoptRulesGuide(Guide):
    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, None]:
        return dict.fromkeys(("variant", "house_rules", "options"))


@guides(CorrectSheet)
class CorrectSheetGuide(Guide):
    def explain_from_log(self, reader: Reader, given: Mapping[str, str]) -> Iterator[str]:
        position = reader.game.position(reader.state)
        assert isinstance(position, Position)
        statements = statements_of(reader, given.get("account", "")).values()
        statement = next((each for each in statements if str(each.month) == given.get("month")), None)
        if not statement:
            return
        item = next((item for item in statement.items if item.key == given.get("line")), ANYTHING_ELSE)
        money = item.worked_out(position.figures).money
        amount = "unknown" if money is None else dollars(money)
        yield f"The quarter of {statement.month.name}, “{item.text}”: the amount is now {amount}."
        if item.is_purchase:
            yield "This changes only the price. To stop what was bought from arriving, strike the purchase."


@guides(StrikePurchase)
class StrikePurchaseGuide(Guide):
    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, Iterable[Choice]]:
        arrivals = position.state.rows(ARRIVALS)
        choices = purchases_on_the_way(position)
        return {"arrival": [each for each in choices if given.get("account") in (None, arrivals[each.key].account)]}


@guides(EnterFigure)
class EnterFigureGuide(Guide):
    def prefill(self, position: Position, given: Mapping[str, str]) -> Mapping[str, object]:
        figure = position.figures.get(given.get("figure", ""))
        return {"value": figure.value} if figure else {}


@guides(EnterFigures)
class EnterFiguresGuide(Guide):
    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, None]:
        return {"values": None}


@guides(ShowSheet)
class ShowSheetGuide(Guide):
    def prefill(self, position: Position, given: Mapping[str, str]) -> Mapping[str, object]:
        return {"to": list(shown_to(position, given.get("power", ""), given.get("sheet", "")))}

    def narrow(self, position: Position, given: Mapping[str, str]) -> Mapping[str, Iterable[Choice] | None]:
        power = given.get("power")
        if not power:
            return {}
        return {"to": [each for each in powers(position) if are_allies(position.state, power, each.key)]}


@guides(DeadlineCommand)
class DeadlineCommandGuide(Guide):
    def narrow(self, position: object, given: Mapping[str, str]) -> Mapping[str, None]:
        return {} if given.get("deadline") else {"deadline": None}
