import json
from collections import Counter
from urllib.parse import urlencode

from django.db import transaction
from hypothesis import Phase, given, settings

from eia_campaign.engine.commands import COMMANDS
from eia_campaign.ledger.commands.base import available
from eia_campaign.schedule.notices.models import Channel
from eia_campaign.web.game_master.sample import sample_for
from tests.api.fuzzing import command_of, operations, requests
from tests.driver import POWERS, Api, Game, account
from tests.variants.workshop.bench import Draft
from tests.web.companions.test_companions import everything

EXAMPLES = 3  # of each operation. For a longer run, raise it


def test_schemathesis_finds_no_fault_in_any_route_or_command(record):
    game, draft = Game(sample_for(account("gm")).pk).seat(france="gm", austria="otto"), Draft.empty()
    channel = Channel.objects.create(account=account("gm"), service="mail", address="gm@localhost", confirmed=False)
    members = [each.member() for each in (game, *(record(slug, *everything(slug)) for slug in ("cov", "hre")))]
    keeper = {command: member for member in reversed(members) for command in available(member.campaign).values()}
    api, statuses = Api("gm"), Counter()
    ids = {
        "power": POWERS[:3],
        "other": POWERS[2:5],
        "layer_id": [draft.id],
        "slug": ["1796"],
        "table": ["leaders", "powers"],
        "extension": ["csv", "xlsx"],
        "row": [draft.row("powers", "France")["id"]],
        "rule": [api.read(f"{draft.path}rules/").json()["results"][0]["id"]],
        "channel_id": [channel.pk, 10**30],
        "phase": ["land", "naval", "tea"],
        "seq": [1, 30, 10**30],
        "id": ["0" * 32],
        "level": [0, 10**30],
        "column": [0, 10**30],
    }
    found = operations(api.read("schema/", format="json").json()).values()
    for operation in found:
        member = keeper.get(command_of(operation), members[0])
        position = member.game.position(member.state) if command_of(operation) in keeper else None

        @settings(max_examples=EXAMPLES, phases=[Phase.generate])
        @given(request=requests(operation, ids | {"campaign_id": [member.campaign.pk]}, position))
        def send(method, request):
            path, query, body = request
            content = body if isinstance(body, bytes) else json.dumps(body)
            kind = "application/octet-stream" if isinstance(body, bytes) else "application/json"
            with transaction.atomic():
                answer = api.generic(method, f"{path}?{urlencode(query)}", content, kind)
                transaction.set_rollback(True)
            assert answer.status_code < 500
            statuses[answer.status_code] += 1

        send(operation.method)

    assert {command_of(each) for each in found} >= set(COMMANDS.values())
    assert statuses[200] + statuses[201] > statuses.total() / 5, statuses
