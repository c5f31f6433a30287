import re
from datetime import UTC, date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eia_campaign.engine.refusals import Impossible, Malformed, NotYours
from eia_campaign.schedule import firing
from eia_campaign.schedule.models import Deadline, Schedule
from eia_campaign.schedule.notices.models import Channel, Notice
from eia_campaign.schedule.sweep import fire_deadlines
from tests.driver import Api, account, browser, texts
from tests.web.forms import Form


def month(game):
    return game.state()["month"]


def deadlines(game):
    return {each["title"]: each["at"] for each in Api("fran").read(f"{game.api}clock/").json()["deadlines"]}


def ready(game, name, power, **more):
    return Api(name).send(f"{game.api}seats/{power}/ready/", {"ready": True, **more}, "put")


def test_a_month_ends_at_its_deadline_and_not_a_second_before(weekly, world):
    world.at("2027-03-07T19:59:59Z")
    assert month(weekly) == "1796-07"

    world.at("2027-03-07T20:00Z")
    assert month(weekly) == "1796-08"
    assert weekly.log()[0].actor == "the clock"
    assert deadlines(weekly) == {"August 1796 ends": "2027-03-14T20:00:00Z"}


@pytest.mark.parametrize(
    ("zone", "first", "before", "after"),
    [
        ("Europe/London", "2027-03-21T20:00", "2027-03-21T20:00:00Z", "2027-03-28T19:00:00Z"),
        ("America/New_York", "2027-10-31T20:00", "2027-11-01T00:00:00Z", "2027-11-08T01:00:00Z"),
        # Half past one does not exist in London on 28 March. The week after, it is half past one again.
        ("Europe/London", "2027-03-28T01:30", "2027-03-28T01:30:00Z", "2027-04-04T00:30:00Z"),
    ],
)
def test_a_schedule_keeps_its_local_time_when_the_clocks_change(seated, world, zone, first, before, after):
    seated.do("clock.set", pace="months", zone=zone, first=first)
    assert deadlines(seated) == {"July 1796 ends": before}

    world.at(before)
    assert deadlines(seated) == {"August 1796 ends": after}


@given(
    zone=st.sampled_from(["Europe/London", "America/Santiago", "Australia/Lord_Howe", "Pacific/Kiritimati", "UTC"]),
    days=st.integers(1, 90),
    hour=st.integers(4, 22),
    now=st.datetimes(datetime(2027, 6, 1), datetime(2035, 1, 1), timezones=st.just(UTC)),
)
def test_every_month_gets_at_least_half_its_time_and_ends_at_the_local_hour(zone, days, hour, now):
    schedule = Schedule(pace="months", zone=zone, days=days, first_day=date(2027, 1, 3), local_time=time(hour))
    due = schedule.deadline_from(now, question=False)

    assert timedelta(days=days / 2) < due - now <= timedelta(days=days * 1.5, hours=1)
    assert schedule.local(due).time() == time(hour)
    assert (schedule.local(due).date() - date(2027, 1, 3)).days % days == 0


def test_after_downtime_one_month_ends_and_the_next_gets_its_time(weekly, world):
    world.at("2027-05-08T12:00Z")  # a Saturday, nine weeks on

    assert month(weekly) == "1796-08"
    assert deadlines(weekly) == {"August 1796 ends": "2027-05-16T19:00:00Z"}


def test_the_clock_fires_the_same_events_as_the_game_master_does(weekly, world, start):
    by_hand = start()
    by_hand.to("1797-06")
    for _ in range(11):
        world.wait(days=7)

    assert weekly.state()["leaders"] == by_hand.state()["leaders"]
    assert [each.title for each in weekly.log() if each.type == "advance"] == [
        each.title for each in by_hand.log() if each.type == "advance"
    ]


def test_the_clock_ends_the_last_month_and_then_stops(start, world):
    game = start("1816-06")
    game.do("clock.set", pace="months", first="2027-03-02T12:00", days=1)
    world.wait(days=1)

    assert game.state()["finished"]
    assert not Deadline.objects.exists()


def test_each_phase_can_have_its_own_deadline(seated, world):
    seated.do("clock.set", pace="phases", phase_hours=24)
    world.wait(hours=24)

    assert deadlines(seated) == {"The reinforcement phase of July 1796 ends": "2027-03-03T12:00:00Z"}


def test_it_moves_on_early_once_every_seat_is_ready_and_only_if_so_set(weekly, world):
    ready(weekly, "fran", "france")
    ready(weekly, "otto", "austria")
    world.sweep()
    assert month(weekly) == "1796-07"

    weekly.do("clock.set", pace="months", early=True)
    world.sweep()
    assert month(weekly) == "1796-08"

    ready(weekly, "fran", "france")
    assert ready(weekly, "otto", "austria", step="step-1796-07").status_code == 409
    world.sweep()
    assert month(weekly) == "1796-08"


def test_a_table_with_no_seats_is_never_all_ready(game, world):
    game.do("clock.set", pace="phases", early=True)
    world.sweep()

    assert game.state()["phase"] == "political"


def test_a_rewind_gives_the_month_a_fresh_deadline_and_nobody_is_ready(weekly, world):
    seq = weekly.seq
    world.wait(days=7)
    weekly.rewind(seq)
    ready(weekly, "fran", "france")
    weekly.adjust("france", status=1)
    weekly.rewind(seq)
    world.sweep()

    assert deadlines(weekly) == {"July 1796 ends": "2027-03-14T20:00:00Z"}
    assert Deadline.objects.get().ready == []


def test_a_pause_holds_everything_and_what_went_by_starts_afresh(weekly, world):
    weekly.do("clock.pause", reason="Easter")
    world.at("2027-03-30T12:00Z")
    resumed = weekly.do("clock.resume")
    world.sweep()

    assert month(weekly) == "1796-07"
    assert texts(resumed) == ["July 1796 ends: Sunday 4 April 2027, 20:00 BST."]
    world.wait(days=6)
    assert month(weekly) == "1796-08"


def test_a_deadline_is_moved_to_an_absolute_time_in_the_open(weekly, world):
    weekly.do("clock.move", at="2027-03-09T08:00", reason="Otto is ill")
    with pytest.raises(Impossible, match="already"):
        weekly.do("clock.move", at="2027-03-09T09:00+01:00")
    world.at("2027-03-09T07:59Z")

    assert month(weekly) == "1796-07"
    assert "Tuesday 9 March 2027, 08:00 GMT (it was Sunday 7 March 2027, 20:00 GMT)" in weekly.lines("otto")[-1]
    world.wait(minutes=1)
    assert deadlines(weekly) == {"August 1796 ends": "2027-03-14T20:00:00Z"}


@pytest.mark.parametrize(
    ("type", "fields", "cause"),
    [
        ("clock.move", {"at": "2027-02-01T08:00"}, "within a year"),
        ("clock.move", {"at": "2029-02-01T08:00"}, "within a year"),
        ("clock.move", {"at": "1796-07-01T08:00"}, "real world"),
        ("clock.move", {"at": "Sunday"}, "a date and a time"),
        ("clock.set", {"pace": "months", "zone": "Mars/Olympus"}, "no time zone"),
        ("clock.set", {"pace": "months", "days": 0}, "1"),
    ],
)
def test_a_time_that_cannot_be_meant_is_refused(weekly, type, fields, cause):
    with pytest.raises(Malformed, match=cause):
        weekly.do(type, **fields)


def test_only_the_game_master_sets_the_clock_and_switching_it_off_drops_the_deadlines(weekly):
    with pytest.raises(NotYours):
        weekly.do("clock.pause", by="fran")
    weekly.do("clock.set", pace="off")

    assert not Deadline.objects.exists()


def test_a_firing_that_breaks_half_way_leaves_nothing_and_is_tried_again(weekly, world, monkeypatch):
    weekly.do("clock.set", pace="months", declarations=True)
    world.now += timedelta(days=7)
    with monkeypatch.context() as patch:
        parse = firing.parse_command
        patch.setattr(firing, "parse_command", lambda sent: parse(sent) if sent["type"] == "advance" else 1 / 0)
        fire_deadlines()
    assert month(weekly) == "1796-07"
    assert "The clock could not go on" in browser("gm").get(weekly.url).text

    world.wait(minutes=5)
    assert [each.type for each in weekly.log()[:2]] == ["round.declarations", "advance"]


def test_the_console_warns_when_no_sweep_has_run_lately(weekly, world):
    world.sweep()
    world.now += timedelta(minutes=4)
    assert "No sweep" not in browser("gm").get(weekly.url).text

    world.now += timedelta(minutes=2)
    assert "No sweep" in browser("gm").get(weekly.url).text


def test_the_clock_is_set_and_a_player_says_he_is_ready_in_the_browser(seated, world):
    form = Form(browser("gm").get(f"{seated.url}do/clock.set/"))
    assert "Say when the first month ends" in form.send("quick").text
    form.send("quick", zone="Europe/Paris", first="2027-03-05T21:00", early="on")
    assert 'value="2027-03-05T21:00"' in browser("gm").get(f"{seated.url}do/clock.set/").text

    page = browser("fran").get(f"{seated.url}powers/france/")
    assert "Friday 5 March 2027, 21:00 CET" in page.text
    assert "Not yet ready: Austria." in Form(page).send(ready="").text


@pytest.mark.parametrize("path", ["powers/austria/", "clock/"])
def test_an_open_page_hears_that_someone_is_ready(weekly, path):
    weekly.do("clock.set", pace="months", early=True)
    otto = browser("otto")

    def pulse_after_loading():
        (stirs,) = re.findall(r'data-stirs="(\d+)"', otto.get(weekly.url + path).text)
        return f"{weekly.url}pulse/?seen={weekly.seq}&stirs={stirs}"

    pulse = pulse_after_loading()
    assert otto.get(pulse).status_code == 204
    Api("fran").send(f"{weekly.api}seats/france/ready/", {"ready": True}, "put")
    assert (otto.get(pulse).status_code, otto.get(pulse_after_loading()).status_code) == (200, 204)


def test_the_game_master_is_told_once_when_the_rules_refuse_the_clock(weekly, world, monkeypatch):
    Channel.objects.create(account=account("gm"), service="mail", address="gm@example.org", level="reminders")
    parse = firing.parse_command
    monkeypatch.setattr(firing, "parse_command", lambda sent: parse(sent | {"to": "1796-07"}))
    world.wait(days=7)
    weekly.do("note", text="Any command makes it try again")
    world.sweep()

    notice = Notice.objects.get()
    assert (notice.subject, notice.lines[0]) == ("The clock could not go on", "July 1796 ends.")
    assert "It is already July 1796" in notice.lines[1]


@pytest.mark.parametrize(("first", "remarked"), [("2027-03-01T12:00", True), ("2027-03-01T12:01", False)])
def test_a_first_deadline_that_is_past_is_remarked_on(world, seated, first, remarked):
    lines = texts(seated.do("clock.set", pace="months", zone="UTC", first=first))

    assert any("is past in UTC time" in line for line in lines) == remarked
