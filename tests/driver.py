"""Plays a campaign through the real ledger, in few words."""

from django.test import Client

from eia_campaign.accounts.access import Member
from eia_campaign.accounts.models import ApiToken, User
from eia_campaign.engine.commands import parse_command
from eia_campaign.ledger.founding import NewCampaign
from eia_campaign.ledger.models import Campaign

POWERS = ["austria", "britain", "france", "prussia", "russia", "spain", "turkey"]


def account(name):
    return User.objects.filter(username=name).first() or User.objects.create_user(name, password="a long password")


def browser(name=None):
    client = Client()
    if name:
        client.force_login(account(name), "django.contrib.auth.backends.ModelBackend")
    return client


class Api(Client):
    def __init__(self, name=None):
        super().__init__(headers={"Authorization": f"Token {ApiToken.issue(account(name))}"} if name else {})

    def send(self, path, body, method="post"):
        return getattr(self, method)(f"/api/v1/{path}", body, content_type="application/json")

    def read(self, path, **query):
        return self.get(f"/api/v1/{path}", query)


class Game:
    def __init__(self, id):
        self.id = id
        self.url = f"/campaigns/{id}/"
        self.api = f"campaigns/{id}/"

    @classmethod
    def start(cls, game_master, month=None, house_rules=(), options=None):
        request = {"name": "Tuesday", "variant": "1796", "house_rules": list(house_rules), "options": options or {}}
        return cls(NewCampaign.parse(request | ({"start": month} if month else {})).found(game_master).pk)

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.id)

    @property
    def seq(self):
        return self.campaign.seq

    def member(self, name="gm"):
        return Member.of(account(name), self.id)

    def do(self, type, by="gm", **fields):
        fields = {name.rstrip("_"): value for name, value in fields.items()}
        return self.member(by).run(parse_command({"type": type, **fields}))

    def seat(self, **players):
        for power, name in players.items():
            self.do("seat.assign", power=power, user=account(name).username)
        return self

    def to(self, month, **dice):
        return self.do("advance", to=month, dice=dice)

    def adjust(self, power, **amounts):
        return self.do("adjust", power=power, reason="For the test", **amounts)

    def rewind(self, seq):
        return self.do("rewind", to_seq=seq, reason="For the test")

    def reverse(self, seq):
        return self.do("reverse", seq=seq, reason="For the test")

    def crown(self):
        self.do("leader.promote", leader="bonaparte", override="Lodi")
        return self.do("leader.promote", leader="bonaparte", override="Marengo")

    def state(self, by="gm"):
        member = self.member(by)
        return member.game.report(member.state, member.campaign.seq).model_dump(mode="json")

    def opening(self, month):
        member = self.member()
        seq, state = member.opening_of(month.index)
        return member.game.report(state, seq).model_dump(mode="json")

    def leader(self, key):
        return self.state()["leaders"][key]["state"]

    def status(self, power):
        return self.state()["powers"][power]["status"]

    def money(self, power):
        return self.state()["powers"][power]["money"]

    def in_force(self, name):
        return self.state()["in_force"][name]

    def corps(self, owner):
        return {
            f"{corps['numbers']} {corps['kind']}".strip(): corps["size"] if corps["available"] else "withheld"
            for corps in self.in_force("corps")[owner]
        }

    def log(self, by="gm", **filters):
        return self.member(by).log(size=10_000, **filters).entries

    def lines(self, by="gm"):
        """What stands in the log, oldest first."""
        return [line.text for entry in reversed(self.log(by)) if not entry.struck for line in entry.lines]


def texts(outcome):
    return [change.text for change in outcome.changes if change.text]
