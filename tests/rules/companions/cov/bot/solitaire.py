"""Plays against the French bot in few words."""

from tests.driver import texts
from tests.rules.companion import Record
from variants.companions import catalogue

GRANDE = "Grande Armée"


def aid(rule):
    """A rule with its shipped settings, for a test that needs no record."""
    from_fixture = next(entry for entry in catalogue("cov").entries if entry.rule == rule.id)
    return rule.model_validate({**from_fixture.settings, "source": from_fixture.source})


class Solitaire(Record):
    def says(self, step, **fields):
        return " ".join(texts(self.do(f"cov.bot.{step}", **fields)))

    def army(self, name, units, against=0, battle="none", **more):
        self.do("cov.bot.army", name=name, units=units, allied_drm=against, battle=battle, **more)
        return self.armies("key")[name]

    def armies(self, field):
        return {army["name"]: army[field] for army in self.state()["cov_bot_armies"].values()}

    def some(self, field):
        return {name: value for name, value in self.armies(field).items() if value}

    def spend(self, **fields):
        return self.says("spend", **{"resources": 6, "force_pool": 10, "battles": 0} | fields)

    def card(self, name, worth):
        self.do("cov.bot.card", name=name, worth=worth)

    @property
    def cards(self):
        return {card["name"]: card["army"] for card in self.state()["cov_bot_cards"].values()}

    @property
    def stock(self):
        return self.state()["cov_bot_stock"]["now"]

    @property
    def next(self):
        (panel,) = (each for each in self.panels if each.title == "The French bot")
        return panel.buttons[0].label
