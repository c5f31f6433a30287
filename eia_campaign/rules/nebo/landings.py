"""Amphibious operations (NEBO §10): troops that must retreat in the month that they landed are lost."""

from eia_campaign.rules.empires.records.armies import PIECES, pieces_at
from eia_campaign.rules.empires.results import Result
from eia_campaign.rules.empires.rule import Rule, rule
from eia_campaign.rules.empires.turn import Turn


@rule("nebo.landings", title="Amphibious operations")
class Landings(Rule):
    """Troops that must retreat in the month of landing are lost."""

    def after_battle(self, turn: Turn, result: Result) -> None:
        if result.kind not in ("field", "trivial") or not result.loser:
            return
        for power in result.loser.powers:
            there = pieces_at(turn.state, power, result.place)
            marked = {key: piece for key, piece in there.items() if piece.landed == turn.month}
            if marked or power in result.loser.landed:
                turn.note(
                    self.why(f"The troops that {turn.name(power)} landed this month cannot retreat, and are lost."),
                    powers=(power,),
                )
                for key, piece in (
                    marked or {key: each for key, each in there.items() if each.kind != "garrison"}
                ).items():
                    turn.remove(PIECES, key, self.why(f"Lost on the beach: {piece.told}."))
