import pytest

from eia_campaign.engine.refusals import NotFound
from eia_campaign.ledger.models import Entry, Snapshot
from eia_campaign.rules.empires.records.armies import sheet_of
from eia_campaign.web.board.counters import piles_of
from eia_campaign.web.board.history import arrows_of, last_arrows, position_after, steps_of
from eia_campaign.web.shared.page import position_of
from tests.driver import Api, Game, account, browser


def march(game, piece, to, power="france", **more):
    row = {"piece": piece, "to": to, "feeding": "none", **more}
    return game.do("orders.send", power=power, rows=[row]).seq


def move(game, piece, to, power="france"):
    return game.do("forces.move", power=power, pieces=[piece], to=to).seq


def steps(game, by="otto", months_ago=0):
    member = game.member(by)
    return [step.seq for step in steps_of(member, member.campaign.period - months_ago)]


def routes(arrows):
    return [" ".join(place.id for place in arrow.places) for arrow in arrows]


def routes_of(game, seq, by="otto"):
    member = game.member(by)
    return routes(arrows_of(member, position_after(member, seq), seq))


def last_routes(game, by="otto"):
    member = game.member(by)
    return routes(last_arrows(member, position_of(member)))


def corps_after(game, seq, by="otto"):
    piles = piles_of(position_after(game.member(by), seq))
    return {key for key, pile in piles.items() if any(each.kind == "corps" for each in pile.counters)}


@pytest.fixture
def corps(seated):
    return seated.piece("france", "Paris", "I Corps", infantry=9)


def test_a_month_is_stepped_through_by_the_entries_that_changed_the_board(seated, corps):
    seated.adjust("france", money=5)
    first = march(seated, corps, "Metz", via=["Reims"])
    recount = {"what": "corps", "counter": "I Corps", "place": "Metz", "factors": {"infantry": 3}}
    seated.do("piece.set", power="france", piece=corps, reason="Miscounted", **recount)
    second = move(seated, corps, "Strasbourg")
    battle = seated.battle(("austria", "charles", [10]), ("prussia", None, [10]), override="For the test").seq
    seated.to("1796-09")
    otto = seated.member("otto")

    assert steps(seated, months_ago=2) == steps(seated, "fran", 2) == [1, int(corps), first, second, battle]
    assert [corps_after(seated, seq) for seq in (1, first, second)] == [set(), {"metz"}, {"strasbourg"}]
    (arrow,) = arrows_of(otto, position_after(otto, first), first)
    assert (arrow.power, routes([arrow]), arrow.has_report) == ("france", ["paris reims metz"], True)
    assert routes_of(seated, second) == ["metz strasbourg"]
    for seq in (first + 1, 0, 10**6):
        with pytest.raises(NotFound):
            position_after(otto, seq)
    with pytest.raises(NotFound, match="October 1796"):
        steps(seated, months_ago=-1)


def test_a_rewind_strikes_its_steps_and_arrows_until_it_is_taken_back(seated, corps):
    east = move(seated, corps, "Metz")
    seated.to("1796-08")
    further = move(seated, corps, "Strasbourg")
    seated.rewind(int(corps))
    south = move(seated, corps, "Dijon")

    assert steps(seated) == [1, int(corps), south]
    assert corps_after(seated, south) == {"dijon"}
    assert last_routes(seated) == ["paris dijon"]
    with pytest.raises(NotFound):
        corps_after(seated, east)

    seated.rewind(further)
    assert steps(seated, months_ago=1) == [1, int(corps), east]
    assert steps(seated)[1:] == [further]
    assert last_routes(seated) == ["metz strasbourg"]


def test_a_reversed_move_is_no_step_and_its_reversal_is_one_only_if_the_move_was_shown(seated, corps):
    other = seated.piece("austria", "Vienna", infantry=5)
    seated.reverse(move(seated, corps, "Metz"))
    assert steps(seated) == [1, int(corps), int(other)]

    mistake = move(seated, corps, "Dijon")
    meanwhile = move(seated, other, "Linz", "austria")
    reversal = seated.reverse(mistake).seq
    assert steps(seated)[3:] == [meanwhile, reversal]
    assert corps_after(seated, reversal) == {"paris", "linz"}
    assert routes_of(seated, reversal) == []
    assert last_routes(seated) == ["vienna linz"]


def test_the_last_turns_are_each_powers_latest_on_land_and_at_sea_for_two_months(seated, corps):
    fleet = seated.piece("france", "Toulon", "1", "fleet", ships=10)
    austrian = seated.piece("austria", "Vienna", infantry=5)
    prussian = seated.piece("prussia", "Berlin", infantry=5)
    march(seated, corps, "Reims")
    march(seated, fleet, "Marseille", feeding=None)
    march(seated, austrian, "Linz", "austria")
    march(seated, prussian, "Magdeburg", "prussia")
    seated.to("1796-08")
    march(seated, corps, "Metz")
    march(seated, prussian, None, "prussia")

    assert last_routes(seated) == ["toulon marseille", "vienna linz", "reims metz"]
    seated.to("1796-09")
    assert last_routes(seated) == ["reims metz"]
    seated.to("1796-10")
    assert last_routes(seated) == []


def test_a_leaders_ride_starts_where_he_stood_and_entering_a_town_draws_nothing(seated):
    corps = seated.piece("france", "Metz area", infantry=9)
    row = {"piece": corps, "to": "Metz", "feeding": "none"}
    seq = seated.do("orders.send", power="france", rows=[row], rides=[{"leader": "hoche", "to": "Paris"}]).seq

    assert routes_of(seated, seq) == ["lorient-area paris"]


def test_a_retreat_is_drawn(seated):
    seated.piece("france", "Lodi", infantry=10)
    seated.piece("austria", "Lodi", infantry=10)
    seated.battle(("france", "bonaparte", [10]), ("austria", None, [10]))
    (retreat,) = seated.due("retreat/")
    seq = seated.do("battle.retreat", retreat=retreat["id"].removeprefix("retreat/"), to="Verona").seq

    assert routes_of(seated, seq, "fran") == ["lodi verona"]


def test_moving_counters_about_during_the_set_up_draws_nothing(seated):
    seated.do("setup.begin")
    power = seated.due("setup")[0]["powers"][0]
    seated.do("setup.propose", power=power)
    key = next(key for key, piece in sheet_of(seated.member().state, power).items() if piece.kind == "corps")
    shifted = seated.do("forces.move", power=power, pieces=[key], to="Riga", override="For the test").seq
    assert routes_of(seated, shifted) == last_routes(seated) == []

    seated.do("setup.finish", power=power, override="For the test")
    assert last_routes(seated) == []
    move(seated, key, "Vilna", power)
    assert last_routes(seated) == ["riga vilna"]


def test_a_spot_that_was_named_later_places_the_past(seated, corps):
    seq = seated.do("forces.move", power="france", pieces=[corps], to="The old mill").seq
    assert (corps_after(seated, seq), routes_of(seated, seq)) == ({"?the old mill"}, [])

    seated.do("spot.name", name="The old mill", at="W of Metz")
    assert corps_after(seated, seq) == {"spot-the-old-mill"}
    assert routes_of(seated, seq) == last_routes(seated) == ["paris spot-the-old-mill"]
    (counter,) = piles_of(position_after(seated.member("fran"), seq))["spot-the-old-mill"].counters
    assert counter.id == corps


def test_private_positions_show_only_the_steps_of_ones_own_and_of_fleets(seated, corps):
    fleet = seated.piece("france", "Toulon", "1", "fleet", ships=10)
    marched = move(seated, corps, "Metz")
    sailed = move(seated, fleet, "Marseille")
    assert marched in steps(seated)

    seated.do("settings", open_positions=False)
    assert steps(seated) == [1, int(fleet), sailed]
    assert corps_after(seated, sailed) == set()
    assert "marseille" in piles_of(position_after(seated.member("otto"), sailed))
    assert last_routes(seated) == []
    assert last_routes(seated, "fran") == ["paris metz", "toulon marseille"]


def test_a_copy_without_secrets_has_the_steps_that_its_taker_saw(seated, corps):
    seated.do("settings", open_positions=False)
    austrian = seated.piece("austria", "Vienna", infantry=5)
    move(seated, corps, "Metz")
    own = move(seated, austrian, "Linz", "austria")
    export = browser("otto").get(f"{seated.url}export/?download").getvalue()
    copy = Game(Api("otto").send("campaigns/import/", export).json()["id"])

    assert copy.campaign.read_only
    assert steps(copy) == steps(seated)
    assert corps_after(copy, own) == {"linz"}


@pytest.mark.django_db
def test_a_month_from_before_the_positions_were_stored_is_drawn_from_the_sheets():
    game = Game.start(account("gm")).seat(france="fran", austria="otto")
    seq = move(game, game.piece("france", "Paris", infantry=9), "Metz")
    for entry in Entry.objects.all():
        entry.changes = [each for each in entry.changes if each.get("topic") != "positions"]
        entry.save()
    snapshot = Snapshot.objects.get()
    state = snapshot.unpack()
    del state.document["positions"]
    Snapshot.objects.update(packed=state.packed())

    assert corps_after(game, seq, "fran") == {"metz"}
    assert "tyrol" in piles_of(position_after(game.member("fran"), seq))


def test_the_last_turns_cost_one_query_once_they_have_been_read(seated, corps, django_assert_num_queries):
    for month, town in (("1796-08", "Metz"), ("1796-09", "Nancy"), ("1796-10", "Dijon")):
        seated.to(month)
        move(seated, corps, town)
    otto = seated.member("otto")
    position = position_of(otto)

    with django_assert_num_queries(2):
        assert routes(last_arrows(otto, position)) == ["nancy dijon"]
    with django_assert_num_queries(1):
        last_arrows(otto, position)
