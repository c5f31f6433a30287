"""Looks through each viewer's eyes for a secret: in the state, the log, what is due, and the pages."""

import json
import re

from eia_campaign.accounts.access import Member
from eia_campaign.engine.audiences import Viewer
from eia_campaign.ledger.reader import Reader
from eia_campaign.ledger.vault import decrypt
from eia_campaign.rules.empires.records.armies import PIECES
from tests.driver import POWERS, browser
from tests.simulation.table import watchword

# The secret tables whose keys begin with their owner, and those whose rows name him.
OWN_BY_KEY = ("money", "manpower", "forces", "plans", "trade", "books", "city_militia", "repatriations")
OWN_BY_ROW = ("pieces", "posts", "movements", "arrivals", "losses", "troops", "supplied", "land_retreats")
PAGES = ("powers/{own}/", "log/", "gazette/", "quarter/", "battles/", "politics/", "powers/{own}/forces/", "calendar/")
RIVALS_PAGES = ("powers/{rival}/", "powers/{rival}/forces/", "minors/", "map/", "")
UNITS = "guard|infantry|militia|feudal|cavalry|artillery|cossack|guerrilla|factor"
STRENGTH = re.compile(rf"(?<!each )(?<!fewer than )\b\d+ ({UNITS})", re.IGNORECASE)  # and not a rule's threshold
# The commands that fight a battle, which shows its troops, or whose numbers are printed in the rules.
TELL_STRENGTHS = ("battle.", "answer.tactic", "losses.", "siege.assault", "siege.sortie", "militia.stand_up")
BARGAINS = ("deals", "promises")


def parties_to(row):
    others = row["to"] if isinstance(row["to"], list) else [row["to"]]
    return [row["power"], *others]


def owner_of(table, key, row):
    """Answers the power whose secret a row is, if it is one. Fleets stand on the board for all to see."""
    if table in OWN_BY_KEY:
        return key.partition("/")[0]
    if table in OWN_BY_ROW and row and row.get("kind") != "fleet":
        return (row.get("account") or row["power"]).partition("/")[0]
    return None


class SecrecyAudit:
    def __init__(self, table):
        self.table = table
        self.months = 0
        self.browsers = {power: browser(table.accounts[power].username) for power in POWERS}

    def check(self, campaign, since):
        sealed = campaign.sealed.filter(opened=False).values_list("ciphertext", flat=True)
        salts = {json.loads(decrypt(each))["salt"] for each in sealed.order_by("-seq")[:20]}
        live = [decrypt(each.ciphertext) for each in campaign.dice_secrets.order_by("-pk")[:1]]
        readers = {power: Member(self.table.accounts[power], campaign) for power in POWERS}
        for viewer, reader in (readers | {"the public": Reader(campaign, Viewer())}).items():
            entries = reader.log(after=since, size=10_000).entries
            report = reader.game.report(reader.state, campaign.seq)
            self.check_rows(viewer, reader.state.document, entries)
            seen = report.model_dump_json() + "".join(entry.model_dump_json() for entry in entries)
            if viewer == POWERS[self.months % len(POWERS)]:
                seen += self.pages(viewer)
            if viewer not in POWERS:
                self.check_words(report, entries)
            secrets = [*(watchword(each) for each in POWERS if each != viewer), *live]
            secrets += salts - {self.own_salt(viewer, reader)}
            secrets += self.hidden_pieces(viewer)
            found = [word for word in secrets if word in seen]
            assert not found, f"{viewer} sees a secret: {seen[max(seen.find(found[0]) - 200, 0) :][:300]}"
        self.months += 1

    def check_rows(self, viewer, document, entries):
        rows = [(name, key, row) for name, table in document.items() for key, row in table.items()]
        rows += [(each.table, each.key, each.after or each.before) for entry in entries for each in entry.changes]
        for name, key, row in rows:
            assert owner_of(name, key, row) in (None, viewer), f"{viewer} sees a rival's {name}: {key}"
            assert name not in BARGAINS or not row or viewer in parties_to(row), f"{viewer} sees others' {name}"
        assert all(entry.type != "private" for entry in entries), f"{viewer}'s log lists others' offers"

    def check_words(self, report, entries):
        """No public sentence may count troops, outside a battle."""
        texts = [item.text for item in (*report.due, *report.coming_up)]
        texts += [answer.label for item in report.due for answer in item.answers]
        for entry in entries:
            texts.append(entry.title)
            if not entry.type.startswith(TELL_STRENGTHS):
                texts += [line.text for line in entry.lines if not line.text.startswith("Undone: ")]
        told = [text for text in texts if STRENGTH.search(text)]
        assert not told, f"the public sees a strength: {told}"

    def hidden_pieces(self, viewer):
        """Each rival corps as the log would write it. Garrisons are too much alike to be told apart by that."""
        corps = [piece for piece in self.table.state.rows(PIECES).values() if piece.kind == "corps"]
        rivals = {piece.told for piece in corps if piece.power != viewer and not piece.minor}
        return sorted(rivals - {piece.told for piece in corps if piece.power == viewer})

    def pages(self, power):
        names = {"own": power, "rival": POWERS[(self.months + 1) % len(POWERS)]}
        text = ""
        for paths, statuses in ((PAGES, (200,)), (RIVALS_PAGES, (200, 404))):
            path = paths[self.months % len(paths)].format(**names)
            page = self.browsers[power].get(self.table.game.url + path, follow=True)
            assert page.status_code in statuses, f"{path} answers {page.status_code}"
            text += page.text
        return text

    def own_salt(self, viewer, reader):
        envelope = self.table.rows("envelopes").get(viewer)
        return json.loads(reader.receipt_for(envelope["commitment"]))["salt"] if envelope else ""
