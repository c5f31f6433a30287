from unittest.mock import patch

import pytest

from eia_campaign.rules.empires.records.statements import Item
from tests.driver import Api

NOT_DOMINANT, DEPRESSION = "Not a dominant power", "Depression, until Napoleon appears"


def adjustments(game):
    sheets = Api("gm").read(f"{game.api}quarter/").json()["results"]
    (france,) = [sheet for sheet in sheets if sheet["account"] == "france"]
    return {line["text"]: line["money"] for line in france["lines"] if line["key"].startswith("adjustment-")}


def override(game, **amounts):
    return game.do("quarter.override", account="france", line="adjustment-0", reason="Agreed", **amounts)


def make_dominant(game, dominant=True):
    return game.do("position.set", powers={"france": {"dominant": dominant}})


@pytest.fixture(params=["by rule", "by number"])
def overridden(game, request):
    """Its entry. Campaigns of the first release stored the override under the line's number."""
    if request.param == "by rule":
        return override(game, money=-8).seq
    with (
        patch.object(Item, "fixed_key", property(lambda item: item.key)),
        patch("eia_campaign.rules.base.economy.posting.remember_numbered_lines"),
    ):
        seq = override(game, money=-8).seq
    assert list(game.state()["plans"]["france"]["overrides"]) == ["adjustment-0"]
    return seq


def test_an_override_stays_with_its_rule_as_lines_come_and_go(game, overridden):
    assert adjustments(game) == {NOT_DOMINANT: -8, DEPRESSION: -5}
    make_dominant(game)
    assert adjustments(game) == {DEPRESSION: -5}

    override(game, money=-1)
    make_dominant(game, False)
    assert adjustments(game) == {NOT_DOMINANT: -8, DEPRESSION: -1}


def test_an_override_survives_the_reversal_of_what_moved_its_line(game, overridden):
    game.reverse(make_dominant(game).seq)

    assert adjustments(game) == {NOT_DOMINANT: -8, DEPRESSION: -5}


@pytest.mark.parametrize("how", ["emptied", "reversed"])
def test_an_override_can_be_taken_off_later(game, overridden, how):
    game.to("1796-08")
    if how == "emptied":
        override(game)
    else:
        game.reverse(overridden)

    assert adjustments(game) == {NOT_DOMINANT: -10, DEPRESSION: -5}
