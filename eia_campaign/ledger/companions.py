"""Starts the record of one of the club's other games."""

from typing import Annotated

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from pydantic import Field

from eia_campaign.engine.commands import Request
from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.values import Name
from eia_campaign.ledger.founding import found
from eia_campaign.ledger.models import Campaign
from variants.companions import Catalogue


class NewRecord(Request):
    name: Name
    options: list[Name] = Field([], max_length=100, description="The ids of the optional rules to use.")
    turn: Annotated[int, Field(ge=1, le=100)] = Field(1, description="For a scenario, or a game under way.")

    @transaction.atomic
    def found(self, game: Catalogue, keeper: AbstractBaseUser) -> Campaign:
        if game.turns and self.turn > len(game.turns):
            raise Malformed(f"The game has {len(game.turns)} turns.", field="turn")
        campaign = found(self.name, keeper, game.pin(game.in_force(self.options)), game=game.slug, period=self.turn)
        campaign.players_type_dice = True  # they sit at one table, with real dice
        campaign.save(update_fields=["players_type_dice"])
        return campaign
