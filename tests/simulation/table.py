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
from eia_campaign.rules.base.combat.tactics import TACTICS
from eia_campaign.rules.base.forces.losses import LOSSES, cells
from eia_campaign.rules.empires.records.armies import sheet_of
from eia_campaign.rules.empires.tables import MINORS
from eia_campaign.web.actions.guide import guide_for
from tests.driver import POWERS, Game, account
from tests.rules.nebo.council import LISTS

PLACES = ("Mantua", "Ulm", "Lodi", "Jena", "Eylau", "Wagram", "Salamanca", "Acre", "Smolensk", "Leipzig", "Ligny")
LEFT_OPEN = ("figure/", "targets", "overspent/", "envelopes", "won", "setup")


def watchword(power):
    """A word that only this power writes, and only where it is secret."""
    return f"{power[::-1]}word"


class Table:
    def __init__(self, seed, start=None):
        self.random = random.Random(seed)
        self.done, self.refused = Counter(), Counter()
        self.accounts = {power: account(f"{power}-player") for power in POWERS} | {"": account("gm")}
        request = {"name": f"Simulated, seed {seed}", "variant": "1796", "house_rules": ["nebo"], "start": start}
        options = {name: self.chance(0.5) for name in ("yearly_morale", "factor_upkeep", "infantry_limit")}
        options["estimates"] = bool(seed % 2)
        self.game = Game(NewCampaign.parse(request | {"options": options}).found(self.accounts[""]).pk)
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
        except Refusal:
            self.refused[type] += 1
            return None
        self.done[type] += 1
        return outcome

    def chance(self, odds):
        return self.random.random() < odds

    def wants(self, type, odds):
        """Likelier until it has happened once, so that a short campaign has a little of everything."""
        return self.chance(odds if self.done[type] else max(odds, 0.4))

    def one_of(self, things):
        things = list(things)
        return self.random.choice(things) if things else None

    def other_than(self, power):
        return self.one_of(each for each in POWERS if each != power)

    def leader_of(self, power):
        leaders = self.position.leaders().items()
        able = (key for key, each in leaders if (each.power, each.state) == (power, "in_play") and "." in each.ratings)
        return self.one_of(able)

    def pieces(self, power, kind):
        return {key: piece for key, piece in sheet_of(self.state, power).items() if piece.kind == kind}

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
        assert self.do("victory.lists", **LISTS)
        for power in POWERS:
            choice = {tier: self.one_of(conditions)["id"] for tier, conditions in LISTS.items()}
            assert self.do("envelope.seal", power, power=power, **choice)

    def answer_all(self):
        """Until nothing is due that anyone can answer."""
        failed = Counter()
        while items := [
            item
            for item in self.position.due()
            if item.answers and failed[item.id] < 8 and not item.id.startswith(LEFT_OPEN)
        ]:
            item = next((each for each in items if each.id.startswith("loss/")), items[0])
            players = [answer for answer in item.answers if answer.power]
            answer = self.one_of(players) if players else item.answers[0]
            if not self.do(answer.type_name, answer.power, **{**answer.fields, **self.fill(answer)}):
                failed[item.id] += 1
        for key in list(self.state.document.get("battles", ())):
            self.do("battle.call_off", battle=key, reason="Nobody could go on")

    def fill(self, answer):
        """The fields of an answer that its button leaves open."""
        power, fields = answer.power, answer.fields
        match answer.type_name:
            case "answer.declarations":
                return {"on": [self.other_than(power)] if self.chance(0.02) else []}
            case "answer.peace":
                return {"peace": self.one_of(["conditional", "unconditional", None])}
            case "answer.vote":
                return {"vote": self.other_than(power)}
            case "answer.tactic":
                battle = self.state.document["battles"][self.state.document["rounds"][fields["round"]]["about"]]
                role = "attacker" if power in battle["attacker"]["powers"] else "defender"
                return {"tactic": self.one_of(TACTICS[role]), "flank": self.random.randint(1, 5)}
            case "battle.muster" | "battle.reinforce":
                corps, leader = list(self.pieces(power, "corps")), self.leader_of(power)
                troops = {"corps": 2, "factors": {"infantry": self.random.randint(8, 30), "cavalry": 2}}
                troops = {"pieces": self.random.sample(corps, min(len(corps), 3))} if corps else troops
                return troops | {"leaders": [leader] if leader else []}
            case "battle.pursue":
                return {"percent": self.one_of([0, 10, 30])}
            case "losses.take":
                return {"take": self.losses(self.state[LOSSES, fields["loss"]])}
            case "minor.control":
                return {"powers": self.random.sample(POWERS, 2)}
            case "peace.pick":
                return self.term_details(answer)
            case "council.verdict":
                return {tier: self.chance(0.5) for tier in LISTS}
        return {}

    def losses(self, loss):
        there = [cell for cell, count in cells(self.position, loss).items() for _ in range(count)]
        self.random.shuffle(there)
        there.sort(key=lambda cell: not loss.must.get(cell.partition(".")[2]))
        taken, worth = Counter(), 0
        while there and worth < loss.count - 1e-9:
            taken[cell := there.pop(0)] += 1
            worth += 1 / loss.per_loss.get(cell.partition(".")[2], 1)
        return dict(taken)

    def term_details(self, answer):
        offered = guide_for(answer.command).narrow(self.position, answer.fields)
        leader, minor = (self.one_of(offered.get(name) or ()) for name in ("leader", "minors"))
        details = {"details": "As agreed"} if "details" not in offered else {}
        return details | ({"leader": leader.key} if leader else {}) | ({"minors": [minor.key]} if minor else {})


def room(size):
    """By letter, from a size such as 2g-8i/m-1c. It is read here apart from the rules, which it checks."""
    return Counter({part[1]: int(part[0]) for part in re.findall(r"(\d+)([a-z])", size)})
