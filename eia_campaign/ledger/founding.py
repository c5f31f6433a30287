"""Starts a campaign: pins its rules and writes the opening position as the first entry."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from pydantic import BaseModel, Field, JsonValue

from eia_campaign.engine.audiences import Viewer
from eia_campaign.engine.commands import Command, Request, parse_command
from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.state import State
from eia_campaign.engine.turn import Context, Why
from eia_campaign.engine.values import Name, canonical
from eia_campaign.ledger.appending import append, as_entries
from eia_campaign.ledger.chain import digest
from eia_campaign.ledger.dice.cup import DiceCup
from eia_campaign.ledger.figures_file import remembered_for
from eia_campaign.ledger.games import EMPIRES_IN_ARMS
from eia_campaign.ledger.models import Campaign, PinnedRules, RememberedFigure
from eia_campaign.ledger.writer import run
from eia_campaign.rules.empires.rulebook import Rulebook
from variants.compiling.compiler import compile_rulebook, stack
from variants.compiling.estimates import OPTION, estimated_if_chosen
from variants.models import Layer


class Opening(Command):
    """Labels the first entry. It declares no type of its own, so nobody can send it."""

    kind = "calendar"


class NewCampaign(Request):
    name: Name
    variant: Name
    house_rules: list[Name] = Field([], max_length=20)
    options: dict[Name, JsonValue] = Field({}, max_length=200)
    start: Month | None = Field(None, description="For a game that is already under way.")
    game_master_sees_all: bool = Field(
        True, description="False if you also play. You then see only what your own seats see, until the end."
    )
    game_master_reads_letters: bool = Field(
        False, description="True gives you a copy of the players' letters, as long as you have never played."
    )
    estimates: bool = Field(True, description="False leaves the incomes to be entered from the box.")
    turns: bool = Field(False, description="True has the powers take turns, as in a game by post.")

    @transaction.atomic
    def found(self, game_master: AbstractBaseUser) -> Campaign:
        options = {OPTION: self.estimates, **self.options}
        rulebook = _rulebook_for(stack(self.variant, self.house_rules), options)
        period = self.start.index if self.start else None
        if self.game_master_reads_letters and not self.game_master_sees_all:
            message = "A game master who also plays cannot read the others' letters."
            raise Malformed(message, field="game_master_reads_letters")
        campaign = found(
            self.name,
            game_master,
            rulebook,
            period=period,
            game_master_sees_all=self.game_master_sees_all,
            game_master_reads_letters=self.game_master_reads_letters,
        )
        if self.turns:
            if "turns.set" not in campaign.pinned.commands:
                raise Malformed("These rules have no order of moving, so the powers cannot take turns.", field="turns")
            run(campaign.pk, game_master, Viewer(referee=True), parse_command({"type": "turns.set", "on": True}))
            campaign = Campaign.objects.get(pk=campaign.pk)
        return campaign


def _rulebook_for(layers: Sequence[Layer], options: Mapping[str, JsonValue]) -> Rulebook:
    if all(layer.fixture_digest for layer in layers):
        digests = tuple(layer.fixture_digest for layer in layers)
        return _shipped_rulebook(tuple(layers), digests, canonical(dict(options)))
    return estimated_if_chosen(compile_rulebook(layers, options))


@lru_cache(maxsize=16)
def _shipped_rulebook(layers: tuple[Layer, ...], digests: tuple[str, ...], options: bytes) -> Rulebook:
    """Compiles shipped layers once. `digests` is only part of the cache's key, where it stands for the layers' rows."""
    return estimated_if_chosen(compile_rulebook(layers, json.loads(options)))


@transaction.atomic
def found(
    name: str,
    game_master: AbstractBaseUser,
    rules: BaseModel,
    *,
    game: str = EMPIRES_IN_ARMS,
    period: int | None = None,
    game_master_sees_all: bool = True,
    game_master_reads_letters: bool = False,
) -> Campaign:
    document = canonical(rules.model_dump(mode="json"))
    pinned = PinnedRules.pin(digest(document), document.decode())
    campaign = Campaign.objects.create(
        name=name,
        game=game,
        rules=pinned,
        game_master_id=game_master.pk,
        game_master_sees_all=game_master_sees_all,
        game_master_reads_letters=game_master_reads_letters,
    )
    campaign.figures = _remembered_figures(campaign, game_master, rules)
    in_play = campaign.in_play()
    turn = in_play.turn(State(), Context())
    if not game_master_sees_all:
        turn.note(Why("The game master sees only what his own seats see."))
    if game_master_reads_letters:
        turn.note(Why("The game master can read the players' letters, unless he plays."))
    turn.cut(in_play.open(turn, period))
    DiceCup(campaign).renew(turn)
    append(campaign, turn, as_entries(turn, Opening(type="open"), game_master.get_username(), ""))
    return campaign


def _remembered_figures(campaign: Campaign, game_master: AbstractBaseUser, rules: BaseModel) -> dict[str, str]:
    """The figures that the game master entered for earlier campaigns, as far as these rules ask for them."""
    if isinstance(rules, Rulebook):
        return remembered_for(game_master, rules)
    remembered = RememberedFigure.objects.filter(account_id=game_master.pk, game=campaign.game)
    return {row.key: row.value for row in remembered if campaign.pinned.asks_for(row.key)}
