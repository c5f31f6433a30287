"""Sieges and assaults (NEBO §11): what a fortress does to an assault, and what its fate does to prestige."""

from collections import Counter
from fractions import Fraction
from typing import Annotated

from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Record
from eia_campaign.engine.words import chance, signed
from eia_campaign.rules.base.combat.sieges import Fortress, Outcome, Plan, Siege, Sieges
from eia_campaign.rules.empires.position import Position
from eia_campaign.rules.empires.rule import rule
from eia_campaign.rules.empires.settings import Setting
from eia_campaign.rules.empires.turn import Turn


class Modifiers(Record):
    honors: Annotated[int, Setting("Honors of war")]
    surrender: int
    strong_fortress: int
    weak_fortress: int
    open_city: int


@rule("nebo.sieges", title="Siege repercussions", replaces=("base.sieges",))
class SiegeRepercussions(Sieges):
    """A fortress hinders an assault, and its fate moves both sides' prestige."""

    modifiers: Annotated[Modifiers, Setting("Modifiers to the repercussions roll")]
    strong_from: Annotated[int, Setting("Fleches that make a fortress strong", least=0)]
    """The fleches of a strong fortress."""
    fortress_first: Annotated[bool, Setting("The fortress's modifier comes before the outcome's")] = False
    leader_die: Annotated[int, Setting("Assault die, with a leader inside")]
    port_die: Annotated[int, Setting("Assault die, against an open port")]
    lost_a_fleche: Annotated[int, Setting("Losses for each fleche", least=0)]

    def plan(self, position: Position, fortress: Fortress) -> Plan:
        usual, fleches = super().plan(position, fortress), fortress.fleches
        attacker, defender = usual.attacker.shifted(casualty=-fleches), usual.defender.shifted(morale=fleches)
        leader, port = self.leader_die * fortress.leader_inside, self.port_die * fortress.open_port
        lost, estimate = fleches * self.lost_a_fleche, usual.lines[0].provisional
        lines = {
            3: "The besieger breaks in without a roll.",
            4: f"At most {fortress.spires} corps can assault.",
            5: f"A leader inside puts {signed(leader)} on the attacker's die." * bool(leader),
            6: f"The open port puts {signed(port)} on the attacker's die." * bool(port),
            7: f"The attacker first loses {lost} to the fleches, at no cost to morale." * bool(lost),
            8: f"The defender fires on table {defender}.",
            9: f"The attacker fires on table {attacker}.",
        }
        told = [Why(text, f"{self.source}.{item}", estimate and item >= 8) for item, text in lines.items() if text]
        return Plan(attacker, defender, leader + port, fortress.spires, lost, told)

    def modifier(self, outcome: Outcome, fleches: int, besieged_corps: bool) -> tuple[int, Why]:
        """One only: the first that fits."""
        by_outcome = [
            (outcome == "honors", "honors", "the honors of war"),
            (outcome == "surrender", "surrender", "a surrender"),
        ]
        by_fortress = [
            (fleches >= self.strong_from, "strong_fortress", f"{self.strong_from} or more fleches"),
            (fleches > 0 or besieged_corps, "weak_fortress", "one fleche or a besieged corps"),
            (True, "open_city", "no fleche"),
        ]
        name, cause = next(
            each[1:] for each in (by_fortress if self.fortress_first else by_outcome + by_fortress) if each[0]
        )
        modifier: int = getattr(self.modifiers, name)
        return modifier, self.why(f"The modifier is {signed(modifier)}, for {cause}.")

    def read(self, position: Position, total: int) -> tuple[int, int]:
        """The victor's points and the loser's."""
        victor, loser = (position.figures[f"siege.{side}"].row for side in ("victor", "loser"))
        row = min(max(total, 1), len(victor)) - 1
        return victor[row], loser[row]

    def odds(self, position: Position, modifier: int) -> dict[str, Fraction]:
        results = Counter(self.read(position, die + modifier) for die in range(1, 7))
        return {self.told(*result): Fraction(count, 6) for result, count in results.items()}

    @staticmethod
    def told(victor: int, loser: int) -> str:
        parts = [f"the {side} {signed(points)} PP" for side, points in (("victor", victor), ("loser", loser)) if points]
        return " and ".join(parts).capitalize().replace("pp", "PP") or "No change"

    def repercussions(self, turn: Turn, siege: Siege, outcome: Outcome) -> None:
        modifier, why = self.modifier(outcome, siege.fleches or 0, siege.besieged_corps)
        turn.note(why)
        odds = " ".join(f"{result}: {chance(odds)}." for result, odds in self.odds(turn, modifier).items())
        sides = (siege.defender, siege.besieger) if outcome == "repulsed" else (siege.besieger, siege.defender)
        roll = turn.roll("repercussions", 1, f"The repercussions of {siege.place}", odds, power=sides[0])
        points = self.read(turn, roll.total + modifier)
        for power, moved in zip(sides, points, strict=True):
            turn.shift_status(power, moved, self.why(f"the repercussions of {siege.place}"))
        if not any(points):
            turn.note(self.why("There are no repercussions."))
