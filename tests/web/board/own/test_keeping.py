from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from eia_campaign.engine.refusals import NotFound, TooLarge
from eia_campaign.ledger.models import BoardTile, Campaign, OwnBoard
from eia_campaign.schedule import archiving
from eia_campaign.schedule.sweep import fire_deadlines
from eia_campaign.web.board.own import keeping
from eia_campaign.web.board.own.cutting import cut
from eia_campaign.web.board.own.ground import own_ground
from eia_campaign.web.board.own.scan import LARGEST_FILE
from tests.driver import Api, Game, account, browser
from tests.web.board.own.pictures import CORNERS, pin, quartered, saved, true_points, upload
from tests.web.forms import Form


def survey(game, by="gm"):
    return Api(by).read(f"{game.api}own-board/").json()


def pins(game):
    return {place["id"]: (place["x"], place["y"]) for place in survey(game)["places"] if place["pinned"]}


def first_tile(game):
    return own_ground(game.campaign).tiles["url"].format(z=0, x=0, y=0)


def test_only_members_get_the_picture_and_may_keep_its_tiles(pinned, start):
    pinned.do("settings", public=True)
    url = first_tile(pinned)
    id = survey(pinned, by="otto")["id"]
    other = start().seat(france="zed")

    tile = browser("otto").get(url)

    assert tile["Content-Type"] == "image/jpeg"
    assert set(tile["Cache-Control"].split(", ")) == {"private", "max-age=31536000", "immutable"}
    assert Api("otto").read(f"{pinned.api}own-board/tiles/{id}/0/0/0/").content == tile.content
    assert browser("zed").get(url).status_code == 404
    assert browser("zed").get(url.replace(pinned.url, other.url)).status_code == 404
    assert browser().get(url).status_code == 302
    assert survey(pinned, by="zed")["code"] == "not_found"
    assert id not in browser().get(f"{pinned.url}public/").text
    assert browser("otto").get(url.replace("/0/0/0.jpg", f"/0/{10**30}/0.jpg")).status_code == 404


def test_an_open_board_can_tell_that_its_ground_has_changed(pinned):
    def ground():
        return browser("fran").get(f"{pinned.url}board/scene/").json()["ground"]

    first = ground()
    upload(pinned)
    second = ground()
    pin(pinned, method="put")

    assert first
    assert second not in (first, None)
    assert ground() is None


def test_it_is_outside_the_ledger(seated, places):
    seq = seated.seq
    upload(seated)
    pin(seated, **true_points(places, *CORNERS))
    assert seated.seq == seq

    seated.adjust("france", money=5)
    seated.rewind(seq)

    assert own_ground(seated.campaign)
    export = Api("gm").read(f"{seated.api}export/")
    assert export.status_code == 200
    assert survey(seated)["id"].encode() not in export.getvalue()


def test_a_sharper_copy_keeps_the_pins_and_another_shape_drops_them(pinned):
    old_tile = first_tile(pinned)
    x, y = pins(pinned)["lisbon"]

    upload(pinned, saved(quartered((2100, 1800))))

    assert pins(pinned)["lisbon"] == pytest.approx((x * 1.5, y * 1.5), abs=0.1)
    assert browser("gm").get(old_tile).status_code == 404

    upload(pinned, saved(quartered((500, 300))))

    assert pins(pinned) == {}
    assert BoardTile.objects.count() == 1


def test_a_refused_upload_leaves_the_old_picture(pinned):
    before = survey(pinned)
    heavy = SimpleUploadedFile("board.jpg", b"")
    heavy.size = LARGEST_FILE + 1

    assert upload(pinned, saved(quartered())[:5000]).status_code == 400
    with pytest.raises(TooLarge, match="120 MB"):
        keeping.upload(pinned.member(), heavy)
    for client, url in ((browser("gm"), pinned.url), (Api("gm"), f"/api/v1/{pinned.api}")):
        answer = client.post(f"{url}own-board/", CONTENT_LENGTH=str(LARGEST_FILE * 2))
        assert (answer.status_code, "120 MB" in answer.text) == (413, True)

    assert survey(pinned) == before
    assert OwnBoard.objects.count() == 1


def meanwhile(monkeypatch, happening):
    """Has something happen after each tile is cut."""

    def watched(scan, board):
        for tile in cut(scan, board):
            yield tile
            happening()

    monkeypatch.setattr(keeping, "cut", watched)
    monkeypatch.setattr(keeping, "FILED_AT_ONCE", 4)


def test_tiles_are_cut_outside_any_transaction_while_the_old_picture_serves(pinned, monkeypatch):
    before = (len(connection.atomic_blocks), first_tile(pinned))
    seen = set()
    meanwhile(monkeypatch, lambda: seen.add((len(connection.atomic_blocks), first_tile(pinned))))

    assert upload(pinned).status_code == 201
    assert seen == {before}


def test_an_upload_leaves_nothing_if_its_campaign_is_archived_or_deleted_meanwhile(db, monkeypatch):
    game = Game.start(account("gm"))
    campaign = Campaign.objects.filter(pk=game.id)
    meanwhile(monkeypatch, lambda: campaign.update(archived=True))
    assert upload(game).status_code == 422
    assert not BoardTile.objects.exists()

    campaign.update(archived=False)
    meanwhile(monkeypatch, lambda: BoardTile.objects.exists() and campaign.delete())
    with pytest.raises(NotFound):
        keeping.upload(game.member(), SimpleUploadedFile("board.jpg", saved(quartered())))
    assert not BoardTile.objects.exists()


def test_the_sweep_clears_only_an_upload_that_was_abandoned(pictured):
    OwnBoard.objects.create(campaign=pictured.campaign, width=1, height=1)
    OwnBoard.objects.update(uploaded=timezone.now() - timedelta(days=2))
    OwnBoard.objects.create(campaign=pictured.campaign, width=2, height=2)

    fire_deadlines()

    assert sorted(OwnBoard.objects.values_list("width", flat=True)) == [2, 1400]


def test_an_archived_campaign_shows_its_picture_and_takes_no_change(pinned):
    archiving.archive(pinned.member())

    assert browser("fran").get(first_tile(pinned)).status_code == 200
    assert "Pin it" not in browser("gm").get(f"{pinned.url}own-board/").text
    assert pin(pinned, paris=(300, 500)).status_code == 422
    assert Api("gm").delete(f"/api/v1/{pinned.api}own-board/").status_code == 422


def test_a_deleted_campaign_takes_its_picture_along(db):
    game = Game.start(account("gm"))
    assert upload(game).status_code == 201

    archiving.delete(game.member())

    assert not OwnBoard.objects.exists()
    assert not BoardTile.objects.exists()


def test_a_program_moves_and_takes_out_pins_and_removes_the_picture(pinned):
    api = Api("gm")
    url = f"/api/v1/{pinned.api}own-board/"

    pin(pinned, **{"Lisbon area": (70, 820)})
    assert pins(pinned)["lisbon"] == (70, 820)
    assert len(pins(pinned)) == 3
    assert "1,400 pixels wide" in pin(pinned, paris=(1400.5, 5)).json()["message"]
    assert pin(pinned, paris=(5, -1)).json()["field"] == "y"
    assert pin(pinned, atlantis=(5, 5)).json()["field"] == "place"

    assert "at least 3 pins" in api.delete(f"{url}pins/cairo/").json()["trouble"]
    assert own_ground(pinned.campaign) is None
    assert api.delete(f"{url}pins/cairo/").status_code == 404
    pin(pinned, method="put", paris=(300, 500))
    assert pins(pinned) == {"paris": (300, 500)}

    assert api.delete(url).status_code == 204
    assert api.get(url).status_code == 404
    assert not BoardTile.objects.exists()


def form_on(game, action):
    page = browser("gm").get(f"{game.url}own-board/")
    forms = (Form(page, number) for number in range(page.text.count("<form")))
    return next(form for form in forms if form.action.endswith(action))


def test_the_page_does_it_all_without_javascript(seated, places):
    refused = form_on(seated, "own-board/").send(picture=SimpleUploadedFile("board.pdf", b"%PDF-1.4"))
    assert "This is a PDF" in refused.text
    form_on(seated, "own-board/").send(picture=SimpleUploadedFile("board.jpg", saved(quartered())))

    for _ in range(3):
        form = form_on(seated, "pins/")
        [(x, y)] = true_points(places, form.values["place"]).values()
        assert "is pinned." in form.send(x=x, y=y).text
    assert own_ground(seated.campaign)

    off = form_on(seated, "pins/").send(place="paris", x=9000, y=77)
    assert "Paris would be off the picture" in off.text
    assert {"place": "paris", "x": "9000", "y": "77"}.items() <= Form(off).values.items()
    assert "a long way from where it stood" in form_on(seated, "pins/").send(place="paris", x=330, y=750).text
    assert "Paris is unpinned" in form_on(seated, "pins/").send(place="paris", unpin="").text

    stale = form_on(seated, "pins/")
    upload(seated)
    assert "has been replaced" in stale.send(x=5, y=5).text

    form_on(seated, "unpin-all/").send()
    assert pins(seated) == {}
    assert "The picture is removed" in form_on(seated, "remove/").send().text
