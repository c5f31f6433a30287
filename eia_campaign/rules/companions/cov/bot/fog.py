"""The fog of war: cards drawn from the unused deck keep the player from knowing what France will bring."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from eia_campaign.engine.buttons import Button
from eia_campaign.engine.refusals import Impossible
from eia_campaign.engine.values import Name
from eia_campaign.engine.words import counted, signed
from eia_campaign.rules.companions.aid import aid
from eia_campaign.rules.companions.cov.bot.armies import ARMIES, Armies, Army, LinkedArmy, battles
from eia_campaign.rules.companions.cov.bot.cards import Cards, Worth, cards_drm, coming, count_played, hand, keep
from eia_campaign.rules.companions.cov.bot.steps import Count, Prompt, Step
from eia_campaign.rules.companions.panels import Panel
from eia_campaign.rules.companions.turn import Position, Turn
from eia_campaign.rules.companions.turns import TableCommand


def draws_for(cards_played: int) -> int:
    """Counts the draws: one for each card played, and one even if none is."""
    return max(1, cards_played)


class Drawn(TableCommand):
    """What the player reads off a card that he has drawn."""

    kind = "battles"

    name: Name = Field(title="The card drawn")
    for_france: Count | None = Field(None, title="Its modifier, if France can use it in this battle")
    for_allies: Count | None = Field(None, title="Its modifier, if the Allies can use it in this battle")


class DrawFog(Drawn):
    """Draw one card from those not in use this turn. Leave blank whatever it cannot do."""

    label = "Draw for the fog of war"

    type: Literal["cov.bot.fog"] = "cov.bot.fog"
    army: LinkedArmy
    later: Worth = Field({}, title="Its modifier, if France can use it in a later battle")

    def run(self, turn: Turn) -> str:
        rule = turn.rule(Fog)
        cards = turn.rule(Cards)
        army = turn.state[ARMIES, self.army]
        if not army.fights:
            raise Impossible(f"{army.name} has no battle this turn.", field="army")
        if hand(turn) and not army.draws and not cards.assigned(turn):
            turn.forbid("Assign the French cards first, since they say how many are drawn.", rule.source)
        if not rule.owed(turn, army):
            turn.forbid(f"Every card has been drawn for {army.name}.", rule.source)
        army = army.but(draws=army.draws + 1)
        turn.set(ARMIES, army.key, army)  # its battle has now begun, so it is not among the later ones
        army, lines = self._use(turn, cards, army)
        turn.set(ARMIES, army.key, army)
        if not rule.owed(turn, army):
            lines.append(f"{army.name}: {rule.totals(turn, army)}. Add your own cards and fight the battle.")
        return rule.decide(turn, f"The fog of war for {army.name}", lines)

    def _use(self, turn: Turn, cards: Cards, army: Army) -> tuple[Army, list[str]]:
        """Follows the article's steps a to c for the card. Answers the army as it then is, and the reasons."""
        if self.for_france is not None:
            line = f"a. {self.name} gives France {signed(self.for_france)} in this battle."
            return army.but(french_fog=army.french_fog + self.for_france), [line]
        if self.for_allies is not None:
            line = f"b. {self.name} gives the Allies {signed(self.for_allies)} in this battle."
            return army.but(allied_fog=army.allied_fog + self.for_allies), [line]
        later = {each.key: self.later[each.key] for each in coming(turn) if each.key in self.later}
        if not later:
            return army, [f"c. {self.name} is of no use here or later. Discard it."]
        key = keep(turn, self.name, later, "later")
        return army, [f"c. France keeps {self.name} for a later battle.", cards.assign(turn, key)]


@aid("cov.bot.fog")
class Fog(Step):
    heading = Cards.heading
    commands = (DrawFog,)

    def owed(self, position: Position, army: Army) -> int:
        """Counts the cards that are still to be drawn for the army's battle."""
        return max(0, draws_for(count_played(position, army)) - army.draws)

    def totals(self, position: Position, army: Army) -> str:
        french = cards_drm(position, army) + army.french_fog
        allied = army.allied_fog
        if not army.entered_on:
            return f"France {signed(french)}, the Allies {signed(allied)} from cards alone"
        french += position.rule(Armies).french_drm(army)
        return f"France {signed(french)}, the Allies {signed(allied + army.allied_drm)}"

    def _prompts(self, position: Position) -> list[Prompt]:
        prompts = []
        for army in battles(position):
            if owed := self.owed(position, army):
                button = Button(DrawFog, {"army": army.key}, text=f"{army.name}: fog of war")
                prompts.append(Prompt(f"draw {counted(owed, 'card')} for {army.name}, one at a time.", button))
        return prompts

    def prompt(self, position: Position) -> Prompt | None:
        return next(iter(self._prompts(position)), None)

    def panels(self, position: Position) -> Iterator[Panel]:
        facts = [(army.name, self.totals(position, army)) for army in battles(position)]
        yield self.panel(position, [prompt.button for prompt in self._prompts(position)], facts)
