"""Kept parts of pages never go stale, never cross to another viewer, and never fill the memory."""

import re

import pytest
from django.template import Engine
from pydantic_core import PydanticSerializationError

from eia_campaign.web.shared import parts
from tests.driver import browser

ENGINE = Engine(loaders=[("django.template.loaders.locmem.Loader", {"part": "{{ words }}"})])
VISITS = [("gm", ""), ("gm", "powers/france/"), ("fran", "powers/france/"), ("otto", "powers/austria/")]


def shown(game, name, path):
    html = browser(name).get(f"/campaigns/{game.id}/{path}").text
    return re.sub(r'name="(csrfmiddlewaretoken|form_key)" value="[^"]*"', "", html)


def test_after_each_command_everyone_sees_what_a_fresh_server_would_show(seated):
    steps = [
        lambda: seated.adjust("france", money=12, status=2),
        lambda: seated.do("note", by="fran", power="france", text="Attack", private=True),
        lambda: seated.reverse(seated.adjust("austria", vp=3).seq),
        lambda: seated.seat(spain="zed"),
        lambda: seated.to("1796-10"),
        lambda: seated.do("settings", game_master_sees_all=False),
        lambda: seated.do("rewind", to_seq=4, reason="Again"),
    ]
    for step in steps:
        step()
        kept = [shown(seated, *visit) for visit in VISITS]
        for visit, html in zip(VISITS, kept, strict=True):
            parts.KEPT.clear()
            assert shown(seated, *visit) == html
        for visit in VISITS:
            shown(seated, *visit)


def test_an_entry_that_one_has_seen_whole_is_not_shown_whole_to_the_next(seated):
    seated.do("note", by="fran", power="france", text="Attack in May", private=True)

    assert "Attack in May" in shown(seated, "fran", "log/")
    assert "Attack in May" not in shown(seated, "otto", "log/")


def test_only_an_entry_with_a_later_one_offers_a_rewind(game):
    seq = game.adjust("france", vp=1).seq
    assert f"to_seq={seq}" not in shown(game, "gm", "")

    game.adjust("france", vp=1)
    assert f"to_seq={seq}" in shown(game, "gm", "")


def test_the_tabs_mark_the_open_page_and_follow_the_clock(seated):
    def marked(path):
        links = re.findall(r'aria-current="page">(.*?)</a>', shown(seated, "fran", path), re.DOTALL)
        return {re.findall(r"\w+", re.sub("<.*?>", " ", link))[-1] for link in links}

    assert [marked(path) for path in ("powers/france/", "log/", "log/?next=/", "dice/?next=/")] == [
        {"France"},
        {"Log"},
        {"Log"},
        {"Dice"},
    ]
    assert ">Clock<" not in shown(seated, "fran", "log/")

    seated.do("clock.set", pace="questions")
    assert ">Clock<" in shown(seated, "fran", "log/")


def test_a_part_cannot_be_given_what_may_change_behind_its_key(game):
    with pytest.raises(PydanticSerializationError):
        parts.render_part(ENGINE, "part", {"words": game.campaign})


def test_the_parts_that_are_kept_stay_within_their_room():
    parts.KEPT.clear()
    parts.render_part(ENGINE, "part", {"words": "a" * parts.MOST_KEPT})
    assert not parts.KEPT

    tenth = "a" * (parts.MOST_KEPT // 10)
    for number in range(20):
        assert parts.render_part(ENGINE, "part", {"words": f"<{number}{tenth}"}) == f"&lt;{number}{tenth}"
    assert 0 < len(parts.KEPT) <= 10
