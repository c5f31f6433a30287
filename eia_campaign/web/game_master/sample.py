"""The sample campaign. It is played through the real commands, from the script in fixtures/sample.yaml."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml
from django.conf import settings
from django.db import transaction

from eia_campaign.accounts.access import Member
from eia_campaign.accounts.models import Seat, User
from eia_campaign.engine.commands import parse_command
from eia_campaign.engine.refusals import Malformed
from eia_campaign.ledger.companions import NewRecord
from eia_campaign.ledger.founding import NewCampaign
from eia_campaign.ledger.games import EMPIRES_IN_ARMS
from eia_campaign.ledger.models import Campaign
from variants.companions import catalogue
from variants.drafts import start_draft
from variants.models import Layer, OwnRule
from variants.workshop.own_rules import DEFAULT_SOURCE


def _resolve_mark(name: str, value: object, marks: dict[str, int]) -> object:
    """Replaces a value such as "@siege" with the number of the entry that the script marked so."""
    if not (isinstance(value, str) and value.startswith("@")):
        return value
    seq = marks[value.removeprefix("@")]
    return seq if name.endswith("seq") else str(seq)


def _stand_in(name: str) -> User:
    """Finds or creates an account that nobody can sign in to."""
    account, _ = User.objects.get_or_create(username=name, defaults={"is_active": False, "password": "!"})
    return account


def _play(campaign: Campaign, game_master: User, steps: list[dict[str, Any]]) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(sample=True)
    marks: dict[str, int] = {}
    for step in steps:
        mark = step.pop("mark", None)
        by = step.pop("by", None)
        command = {name: _resolve_mark(name, value, marks) for name, value in step.items()}
        sender = _stand_in(f"sample-{by}") if by else game_master
        member = Member.of(sender, campaign.pk)
        marks[mark] = member.run(parse_command(command)).seq


@transaction.atomic
def sample_for(game_master: User) -> Campaign:
    """Answers this game master's sample campaign, and plays it first if he has none."""
    if campaign := game_master.campaigns_run.filter(sample=True, game=EMPIRES_IN_ARMS).first():
        return campaign
    script = yaml.safe_load((Path(settings.VARIANT_FIXTURES) / "sample.yaml").read_text("utf-8"))
    campaign = NewCampaign.parse(script["campaign"]).found(game_master)
    for power in script["seats"]:
        Seat.objects.create(campaign=campaign, power=power, holder=_stand_in(f"sample-{power}"))
    _play(campaign, game_master, script["commands"])
    for other in script["other_games"]:
        record = NewRecord.parse(other["record"]).found(catalogue(other["game"]), game_master)
        _play(record, game_master, other["commands"])
    _draft(game_master, **script["draft"])
    return Campaign.objects.get(pk=campaign.pk)


def _draft(owner: User, name: str, summary: str, own_rules: list[dict[str, Any]]) -> None:
    with suppress(Malformed):  # he has as many drafts as an account can keep
        draft = start_draft(owner, name, Layer.Kind.HOUSE_RULES, summary=summary)
        OwnRule.objects.bulk_create(OwnRule(layer=draft, source=DEFAULT_SOURCE, **rule) for rule in own_rules)


def sample_for_the_host() -> Campaign:
    """Answers the host's sample campaign. Until there is a host, an account that nobody can sign in to runs it."""
    if host := User.objects.filter(is_superuser=True).order_by("pk").first():
        return sample_for(host)
    return sample_for(_stand_in("the-sample"))
