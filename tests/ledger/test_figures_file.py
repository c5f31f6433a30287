"""One owner of the box serves everybody."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.driver import Api, Game, account, browser
from tests.rules.books import position
from tests.web.forms import Form

ENTERED = {"home.austria.money": "58", "corps.austria.i-ii-cavalry": "5c", "target.spain": "444"}
WHOLE = {"format": "eia-figures", "version": 1, "figures": {"home.austria.money": "58", "home.france.money": "90"}}


def test_a_file_carries_the_entered_figures_to_another_game_masters_campaigns(estimated):
    estimated.do("figures.enter", values=ENTERED)
    file = Api("gm").read("figures/").json()

    assert Api("zed").send("figures/", file).json() == {"count": 3}
    figures = Game.start(account("zed"), options={"estimates": True}).campaign.figures
    assert figures == ENTERED


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps(WHOLE)[:-9], "is not JSON"),
        ("[]", "not a figures file"),
        (json.dumps({"format": 1, "entries": []}), "not a figures file"),
        (json.dumps(WHOLE | {"version": 2}), "version"),
        (json.dumps(WHOLE | {"figures": WHOLE["figures"] | {"home.spain.money": "lots"}}), "must be a whole number"),
        (json.dumps(WHOLE | {"figures": WHOLE["figures"] | {"home.spain.money": "-1"}}), "at least 0"),
        (json.dumps(WHOLE | {"figures": WHOLE["figures"] | {"home.atlantis.money": "1"}}), "no figure"),
        (json.dumps(WHOLE) + " " * 500_000, "at most 500,000 bytes"),
    ],
    ids=range(8),
)
def test_a_damaged_or_foreign_file_is_refused_with_its_cause_and_changes_nothing(db, content, cause):
    api = Api("gm")
    refused = api.send("figures/", content)

    assert refused.status_code == 400
    assert cause in refused.text
    assert api.read("figures/").json()["figures"] == {}


def test_a_variants_figure_that_does_not_fit_is_left_out_of_a_new_campaign(db):
    Api("gm").send("figures/", WHOLE | {"variant_figures": {"home.spain.money": "lots"}})

    assert Game.start(account("gm")).campaign.figures == WHOLE["figures"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_running_campaign_takes_up_an_uploaded_file_when_asked(estimated, encoding):
    gm = browser("gm")
    file = SimpleUploadedFile("figures.json", json.dumps(WHOLE).encode(encoding))
    box = gm.post("/campaigns/figures/", {"file": file, "next": f"{estimated.url}box/"}, follow=True)
    assert position(estimated).figures["home.austria.money"].trust == "provisional"

    Form(box).send("remembered")
    assert position(estimated).figures["home.austria.money"].value == "58"
    assert gm.get("/campaigns/figures/?download").json()["figures"] == WHOLE["figures"]
