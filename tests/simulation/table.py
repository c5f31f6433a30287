"""Seven players and a game master, who give commands at random through the real ledger."""

import random
import re
from collections import Counter

from eia_campaign.accounts.access import Member
from eia_campaign.engine.commands import parse_command
from eia_campaign.engine.refusals import Refusal
from eia_campaign.engine.state import State
from eia_campaign.ledger.founding import NewCampaign
from eia_campaign.ledger.signals import command_ran
from eia_campaign.rules.base.geography.zones import Zone, Zones
from eia_campaign.rules.empires.records.armies import sheet_of
from eia_campaign.rules.empires.tables import MINORS
from tests.driver import POWERS, Game, account
from tests.rules.nebo.council import LISTS

PLACES = ("Mantua", "Ulm", "Lodi", "Jena", "Eylau", "Wagram", "Salamanca", "Acre", "Smolensk", "Leipzig", "Ligny")


def watchword(power):
    """A word that only this power writes, and only where it is secret."""
    return f"{power[::-1]}word"


class Table:
    """An odd seed has the estimates. Every fifth plays without NEBO, and every third keeps two powers on paper."""

    def __init__(self, seed, start=None):
        self.random = random.Random(seed)
        self.bargaining = random.Random(f"deals {seed}")
        self.done, self.refused = Counter(), Counter()
        self.last_refusal = ""
        self.slips = set()  # the entries in which a player has edited factors onto or off his sheet
        self.nebo = seed % 5 != 0
        self.on_paper = [] if seed % 3 else self.random.sample(POWERS, 2)
        self.on_sheets = [power for power in POWERS if power not in self.on_paper]
        self.accounts = {power: account(f"{power}-player") for power in POWERS} | {"": account("gm")}
        house_rules = ["nebo"] if self.nebo else []
        request = {"name": f"Simulated, seed {seed}", "variant": "1796", "house_rules": house_rules, "start": start}
        options = {name: self.chance(0.5) for name in ("yearly_morale", "factor_upkeep", "infantry_limit")}
        options["estimates"] = bool(seed % 2)
        self.game = Game(NewCampaign.parse(request | {"options": options}).found(self.accounts[""]).pk)
        self.hides_positions = seed % 3 == 0
        if self.hides_positions:
            self.game.do("settings", open_positions=False)
        self.look()
        command_ran.connect(self.follow)  # weakly, so for as long as this table lasts

    def follow(self, campaign, **signal):
        if campaign.pk == self.game.id:
            self.look(campaign)

    def look(self, campaign=None):
        """The players here know everything. What each may really see is for the audit to check."""
        self.campaign = campaign or self.game.campaign
        self.position = self.campaign.in_play().position(State(self.campaign.state))
        self.state = self.position.state

    def do(self, type, by="", /, **fields):
        command = parse_command({"type": type, **{name.rstrip("_"): value for name, value in fields.items()}})
        try:
            outcome = Member(self.accounts[by], self.campaign).run(command)
        except Refusal as refusal:
            self.refused[type] += 1
            self.last_refusal = refusal.message
            return None
        self.done[type] += 1
        return outcome

    def place_word(self, power):
        """Names a place that the map lacks. It is the watchword only where positions are secret."""
        return watchword(power) if self.hides_positions else power

    def chance(self, odds):
        return self.random.random() < odds

    def wants(self, type, odds):
        """Likelier until it has happened once, so that a short campaign has a little of everything."""
        return self.chance(odds if self.done[type] else max(odds, 0.6))

    def one_of(self, things):
        things = list(things)
        return self.random.choice(things) if things else None

    def other_than(self, power):
        return self.one_of(each for each in POWERS if each != power)

    def leader_of(self, power):
        leaders = self.position.leaders().items()
        able = (key for key, each in leaders if (each.power, each.state) == (power, "in_play") and "." in each.ratings)
        return self.one_of(able)

    def rows(self, name):
        return dict(sorted(self.state.table(name).items()))

    def pieces(self, power, kind):
        return {key: piece for key, piece in sheet_of(self.state, power).items() if piece.kind == kind}

    def ashore(self, country, at=None):
        """The corps of a power or of a minor that are on land, anywhere or at one place."""
        corps = self.pieces(self.player_of(country), "corps")
        own = {key: piece for key, piece in corps.items() if (piece.minor or piece.power) == country}
        there = {key: piece for key, piece in own.items() if not at or self.position.places.same_area(piece.place, at)}
        return {key: piece for key, piece in there.items() if not piece.aboard}

    def player_of(self, country):
        minor = self.state.get(MINORS, country)
        return minor.controller if minor else country

    def wars(self):
        return [key.split("/") for key in self.rows("wars")]

    def town_of(self, country, sort="cities"):
        zones = Zones(self.position, country)
        town = self.one_of(zones.towns_in(zones.read(f"Home nation {sort}") or Zone()))
        return zones.places.written(town) if town else None

    def camp(self, power):
        """Mostly a real town. A camp that the map lacks carries the watchword, by which the audit finds a leak."""
        if self.chance(0.3):
            return f"Camp {self.place_word(power)} {self.random.randint(1, 4)}"
        if self.chance(0.3):
            return self.one_of(PLACES)
        return self.town_of(power)

    def minors(self, controller):
        return [key for key, minor in self.state.rows(MINORS).items() if minor.controller == controller]

    def sit_down(self):
        for power in POWERS:
            self.do("seat.assign", power=power, user=self.accounts[power].username)
        unknown = [
            each
            for each in self.position.rulebook.figure.values()
            if not each.known and each.shape in ("whole", "number")
        ]
        spans = {key: (25, 60) for power in POWERS for key in (f"home.{power}.money", f"home.{power}.manpower")}
        values = {
            each.key: str(max(self.random.randint(*spans.get(each.key, (1, 4))), each.least or 0)) for each in unknown
        }
        if values:
            assert self.do("figures.enter", values=values)
        self.set_up()
        if self.nebo:
            self.seal_envelopes()

    def set_up(self):
        assert self.do("setup.begin") or self.do("setup.begin", override="The game starts late")
        for start in self.position.rulebook.starts:
            step = "setup.finish" if start.power in self.on_paper else "setup.accept"
            assert self.do(step, start.power, power=start.power), self.last_refusal

    def seal_envelopes(self):
        assert self.do("victory.lists", **LISTS)
        for power in POWERS:
            choice = {tier: self.one_of(conditions)["id"] for tier, conditions in LISTS.items()}
            assert self.do("envelope.seal", power, power=power, **choice)


def room(size):
    """By letter, from a size such as 2g-8i/m-1c. It is read here apart from the rules, which it checks."""
    return Counter({part[1]: int(part[0]) for part in re.findall(r"(\d+)([a-z])", size)})
