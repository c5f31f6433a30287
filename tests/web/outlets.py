"""Everything that one account can get out of a campaign, to compare two campaigns that differ in a secret."""

import re

from django.urls import reverse

from eia_campaign.engine.commands import COMMANDS
from eia_campaign.engine.entries import KINDS
from eia_campaign.ledger.models import Entry
from tests.driver import POWERS, Api, browser
from tests.web.routes import TABLE
from tests.web.routes.roles import C

NOISE = re.compile(
    r'(?:csrfmiddlewaretoken|key)" value="[^"]+'  # form guards
    r'|"token": "\w+'  # the same in JSON
    r"|\b[0-9a-f]{64}\b"  # hashes and commitments
    r"|\b[0-9a-f]{32}\b"  # an export's salts, and the ids of files
    r"|\d{4}-\d\d-\d\dT[\d:.]+(?:Z|\+00:00)|\d+ \w+\.? \d{4}, \d+:\d\d[^<]*"  # times
)


def everything_seen(game, name, forms=True):
    """By every page and route of the table that takes only a campaign, and those that take more."""
    campaign = game.campaign
    reports = campaign.entries.filter(type__in=("orders.send", "turn.done")).values_list("seq", flat=True)
    paths = [reverse(row[0], args=[game.id]) for row in TABLE if row[1:3] == ("get", C)]
    paths += [
        f"{game.url}powers/{power}/{tail}"
        for power in POWERS
        for tail in ("", "totals/money/", "money/", "forces/", "quarter/", "charts/")
    ]
    for power, other in (("france", "austria"), ("austria", "france")):
        paths += [f"{game.url}powers/{power}/{tail}" for tail in ("diplomacy/", f"diplomacy/{other}/", "briefing/")]
        paths += [f"/api/v1/{game.api}seats/{power}/{tail}" for tail in (f"relations/{other}/", "briefing/")]
    paths += [f"{game.url}log/{seq}/" for seq in range(1, campaign.seq + 1)]
    paths += [f"{game.url}battles/{seq}/" for seq in range(1, campaign.seq + 1)]
    paths += [f"{game.url}quarter/?{query}" for query in ("month=1796-09", "format=csv", "month=1796-09&format=csv")]
    if forms:
        paths += [f"{game.url}do/{type}/?power=france&account=france" for type in COMMANDS]
    paths += [f"{game.url}calendar/?all", f"{game.url}rulings/?q=a", f"/api/v1/{game.api}state/?month=1796-08"]
    paths += [f"/api/v1/{game.api}log/?kind={kind}" for kind in KINDS]
    paths += [f"/api/v1/{game.api}log/?power={power}" for power in POWERS]
    paths += [f"{game.url}map/?region={region}" for region in ("berry", "tyrol", "lombardy")]
    paths += [f"{game.url}map/step/?month=1796-08", f"/api/v1/{game.api}map.svg?month=1796-08"]
    paths += [f"{game.url}positions/?by=place"]
    for thread in ("table", "austria,france", "britain,france", "austria,britain,france"):
        paths += [f"{game.url}letters/threads/{thread}/", f"/api/v1/{game.api}letters/?thread={thread}"]
    paths += [f"{game.url}letters/?q=attack", f"/api/v1/{game.api}letters/?q=attack"]
    paths += [f"{game.url}pulse/?seen={campaign.seq}&letters={stirs}" for stirs in range(3)]
    for base in (game.url, f"/api/v1/{game.api}"):
        paths += [f"{base}reports/{seq}/" for seq in reports]
    if campaign.state.get("turns_on"):
        paths += [f"/api/v1/{game.api}seats/{power}/turns/land/draft/" for power in ("france", "austria")]
    pages, api = browser(name), Api(name)
    seen = {path: (api if path.startswith("/api/") else pages).get(path) for path in paths}
    for number, file in enumerate(campaign.attachments.all()):
        seen[f"file {number}"] = pages.get(f"{game.url}files/{file.pk}/")
        seen[f"thumbnail {number}"] = pages.get(f"{game.url}files/{file.pk}/small/")
        seen[f"api file {number}"] = api.read(f"{game.api}files/{file.pk}/")
    seen["admin"] = pages.get(f"/admin/ledger/campaign/{game.id}/change/")
    for seq, pk in Entry.objects.filter(campaign=campaign).values_list("seq", "pk"):
        seen[f"admin {seq}"] = pages.get(f"/admin/ledger/entry/{pk}/change/")
    for to_seq in (1, campaign.seq - 1):
        body = {"type": "rewind", "to_seq": to_seq, "reason": "Peek", "preview": True}
        seen[f"preview {to_seq}"] = api.send(f"{game.api}commands/", body)
    seen["preview"] = api.send(f"{game.api}commands/", {"type": "advance", "to": "1796-11", "preview": True})
    seen["error"] = api.send(
        f"{game.api}commands/", {"type": "adjust", "power": "france", "money": -25, "reason": "Peek", "preview": True}
    )

    def plain(text):
        return NOISE.sub("", re.sub(rf'(campaigns?(?:/|%2F)|"id":){game.id}\b|(/entry/)\d+', r"\1\2", text))

    return {
        plain(path): (answer.status_code, plain(answer.content.decode(errors="backslashreplace")))
        for path, answer in seen.items()
    }


def differing(first, second, name, forms=True):
    one, other = everything_seen(first, name, forms), everything_seen(second, name, forms)
    return [path for path in one if one[path] != other[path]]
