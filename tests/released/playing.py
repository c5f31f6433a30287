"""Plays a campaign over HTTP, as a program written against the release would."""

UNHURT = {"attacker_casualty": [3, 4], "defender_casualty": [3, 4]}


class Campaign:
    def __init__(self, account, id):
        self.account = account
        self.id = id
        self.typed_dice = set()

    @classmethod
    def start(cls, account, **fields):
        return cls(account, account.send("campaigns/", {"name": "Tuesday", **fields})["id"])

    def read(self, path):
        return self.account.send(f"campaigns/{self.id}/{path}")

    def do(self, type, **fields):
        command = {name.rstrip("_"): value for name, value in fields.items()}
        answer = self.account.send(f"campaigns/{self.id}/commands/", {"type": type, **command})
        self.typed_dice |= {roll["purpose"] for roll in answer["rolls"] if roll["by"] == "table"}
        return answer

    def make(self, type, **fields):
        """Gives a command that makes a battle, a round or a piece, and answers with its key."""
        return str(self.do(type, **fields)["seq"])

    def begin_battle(self, french, austrian, tactics):
        battle = self.make("battle.begin", place="Lodi", attacker="france", defender="austria")
        self.do("battle.muster", battle=battle, power="france", **french)
        self.do("battle.muster", battle=battle, power="austria", **austrian)
        (round,) = self.read("state/")["rounds"]
        for power, tactic in zip(("france", "austria"), tactics, strict=True):
            self.do("answer.tactic", round=round, power=power, tactic=tactic, flank=4)
        return battle


def publish(account, variant_file):
    draft = account.send("workshop/import/", variant_file)
    account.send(f"workshop/{draft['id']}/publish/", {})
    return draft
