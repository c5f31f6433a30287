"""The sample campaign. It is played through the real commands, from the script in fixtures/sample.yaml."""

from pathlib import Path

import yaml
from django.conf import settings
from django.db import transaction

from eia_campaign.accounts.access import Member
from eia_campaign.accounts.models import User
from eia_campaign.engine.commands import parse_command
from eia_campaign.ledger.founding import NewCampaign
from eia_campaign.ledger.models import Campaign


def _marked(name: str, value: object, marks: dict[str, int]) -> object:
    if not (isinstance(value, str) and value.startswith("@")):
        return value
    return marks[value[1:]] if name.endswith("seq") else str(marks[value[1:]])


@transaction.atomic
def sample_for(game_master: User) -> Campaign:
    if campaign := game_master.campaigns_run.filter(sample=True).first():
        return campaign
    script = yaml.safe_load((Path(settings.VARIANT_FIXTURES) / "sample.yaml").read_text("utf-8"))
    campaign = NewCampaign.parse(script["campaign"]).found(game_master)
    Campaign.objects.filter(pk=campaign.pk).update(sample=True)
    member = Member(game_master, campaign)
    marks: dict[str, int] = {}
    for step in script["commands"]:
        mark = step.pop("mark", None)
        command = {name: _marked(name, value, marks) for name, value in step.items()}
        marks[mark] = member.run(parse_command(command)).seq
    return Campaign.objects.get(pk=campaign.pk)


def sample_for_the_host() -> Campaign:
    """Until there is a host, an account that nobody can sign in to keeps the chair for him."""
    if host := User.objects.filter(is_superuser=True).order_by("pk").first():
        return sample_for(host)
    keeper, _ = User.objects.get_or_create(username="the-sample", defaults={"is_active": False, "password": "!"})
    return sample_for(keeper)
