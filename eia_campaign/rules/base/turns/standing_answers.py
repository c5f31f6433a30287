"""The answers that a player may leave standing, for the clock to give if a deadline finds him away."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field

from eia_campaign.rules.base.combat.round import OUTFLANK
from eia_campaign.rules.base.combat.tactics import TACTICS, spoken
from eia_campaign.rules.base.peace.picking_terms import NOTHING


@dataclass(frozen=True)
class Default:
    label: str
    fields: Mapping[str, str | bool | int] = field(default_factory=dict)


@dataclass(frozen=True)
class Occasion:
    label: str
    command: str
    choices: Mapping[str, Default]


def _either(name: str, yes: str, no: str) -> dict[str, Default]:
    return {"yes": Default(yes, {name: True}), "no": Default(no, {name: False})}


def _tactics(role: str) -> dict[str, Default]:
    # Outflanking needs a number of factors, which nobody can name beforehand.
    return {tactic: Default(spoken(tactic), {"tactic": tactic}) for tactic in TACTICS[role] if tactic != OUTFLANK}


# The keys are stored with each player's orders, so they never change.
OCCASIONS = {
    "declarations": Occasion("Declarations of war", "answer.declarations", {"none": Default("Declare on nobody")}),
    "call": Occasion("An ally calls me to war", "war.answer", _either("join", "Join", "Refuse")),
    "reply": Occasion(
        "I may reply to an attack on a minor", "war.reply", _either("declare", "Declare war", "Let it pass")
    ),
    "suit": Occasion("An enemy sues for peace", "answer.peace", {"none": Default("Grant no peace")}),
    "offer": Occasion("I am offered a peace", "peace.accept", _either("accept", "Accept it", "Fight on")),
    "term": Occasion("I may pick a peace term", "peace.pick", {"none": Default("Pick none", {"term": NOTHING})}),
    "troops": Occasion(
        "A battle needs my troops",
        "battle.muster",
        {"all": Default("All that my sheet has there", {"all_there": True})},
    ),
    "attacking": Occasion("My tactic when attacking", "answer.tactic", _tactics("attacker")),
    "defending": Occasion("My tactic when defending", "answer.tactic", _tactics("defender")),
    "round": Occasion(
        "A round of battle", "battle.round", {"fight": Default("Fight, without the guard", {"guard": 0})}
    ),
    "losses": Occasion("My losses in battle", "battle.lose_cheapest", {"cheapest": Default("Lose the cheapest")}),
    "nightfall": Occasion("Night falls on a battle", "battle.decide", _either("stay", "Stay", "Leave the field")),
    "pursuit": Occasion(
        "I may pursue", "battle.pursue", {"none": Default("Do not pursue", {"percent": 0}), "pursue": Default("Pursue")}
    ),
    "ending": Occasion("The fighting is over", "battle.end", {"end": Default("End the battle")}),
    "bid": Occasion("Bids for victory", "answer.bid", {"none": Default("Bid nothing")}),
    "vote": Occasion("The Council's vote", "answer.vote", {"none": Default("Abstain")}),
}


def occasions_under(commands: Container[str]) -> dict[str, Occasion]:
    return {key: occasion for key, occasion in OCCASIONS.items() if occasion.command in commands}
