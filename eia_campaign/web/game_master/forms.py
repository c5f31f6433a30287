"""Starting a campaign. A name is all that it needs."""

from django import forms
from django.db import transaction

from eia_campaign.accounts.access import Member
from eia_campaign.accounts.models import User
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Impossible, Malformed
from eia_campaign.ledger.founding import NewCampaign
from eia_campaign.ledger.models import Campaign
from eia_campaign.rules.base.setup.steps import BeginSetup
from eia_campaign.rules.base.turns.commands import SetTurns
from eia_campaign.rules.empires.notation import read_month
from eia_campaign.web.shared.page import position_of
from eia_campaign.web.shared.rules_form import RulesForm

AT_A_TABLE = "table"
BY_POST = "post"


class NewCampaignForm(RulesForm):
    name = forms.CharField(label="Name of the campaign", max_length=150)
    also_plays = forms.BooleanField(
        label="I also play",
        required=False,
        help_text="You then see only what your own seat sees, until the end. If you change that, everyone is told.",
    )
    game_master_reads_letters = forms.BooleanField(
        label="I can read the players' letters",
        required=False,
        help_text="Agree on this with your group. Every thread says whether you can. One who also plays never can.",
    )
    played = forms.ChoiceField(
        label="How do you play?",
        choices=[
            (AT_A_TABLE, "At a table: I keep the record, and end each month"),
            (BY_POST, "By post: the site says whose turn it is, with deadlines"),
        ],
        initial=AT_A_TABLE,
        required=False,
        widget=forms.RadioSelect,
        help_text="You can change this later, under Turns.",
    )
    start = forms.CharField(
        label="First month",
        required=False,
        help_text="Such as March 1801. Leaders and dated rules are worked out for it, and you are asked for the rest.",
    )

    def clean_start(self) -> str | None:
        layer = next((each for each in self.layers if each.slug == self.cleaned_data.get("variant")), None)
        if not (layer and self.cleaned_data["start"]):
            return None
        try:
            month = read_month(self.cleaned_data["start"], first=Month.parse(layer.start), last=Month.parse(layer.end))
        except Malformed as fault:
            raise forms.ValidationError(fault.message) from None
        return str(month)

    def start_campaign(self, game_master: User) -> Campaign | None:
        """Founds the campaign. If that is refused, it answers None and adds the cause to the form's errors."""
        data = self.cleaned_data
        request = {"name": data["name"], "game_master_sees_all": not data["also_plays"], "start": data["start"]}
        request["game_master_reads_letters"] = data["game_master_reads_letters"]
        try:
            with transaction.atomic():
                campaign = NewCampaign.parse(request | self.rules).found(game_master)
                if data["played"] == BY_POST:
                    _begin_by_post(Member(game_master, campaign))
        except (Malformed, Impossible) as fault:
            self.show(fault)
            return None
        return Campaign.objects.get(pk=campaign.pk)


def _begin_by_post(game_master: Member) -> None:
    """Switches turns on. They begin after the set-up, unless the game is already under way."""
    position = position_of(game_master)
    if position.month == position.rulebook.start and position.rulebook.setup:
        game_master.run(BeginSetup())
    game_master.run(SetTurns(on=True))
