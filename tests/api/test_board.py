import pytest

from tests.driver import Api


def board(game, name, **query):
    return Api(name).read(f"{game.api}board/", **query).json()


def at(answer, place):
    return [each for each in answer["results"] if each["place"] == place]


def test_the_board_gives_each_counter_with_its_factors_only_to_those_who_see_them(seated):
    first = seated.piece("france", "Metz", "I Corps", infantry=9, cavalry=1)
    second = seated.piece("france", "Metz", "II Corps", infantry=4)
    seated.piece("france", "The old mill", what="depots", depots=2)
    seated.piece("france", "Toulon", "1", "fleet", ships=12)
    seated.do("forces.move", power="france", leaders=["hoche"], to="Metz")
    own = board(seated, "fran")
    other = board(seated, "otto")

    corps = {"power": "france", "kind": "corps", "at": "metz", "stance": "field", "place": "Metz"}
    corps |= {"minor": None, "count": 1}
    hoche = corps | {"piece": "hoche", "kind": "leader", "stance": None, "name": "Hoche"}
    assert at(own, "Metz") == [
        hoche,
        corps | {"piece": first, "name": "I Corps", "factors": {"infantry": 9, "cavalry": 1}},
        corps | {"piece": second, "name": "II Corps", "factors": {"infantry": 4}},
    ]
    assert at(other, "Metz") == [hoche, *(corps | {"piece": f"france/metz/corps/field/{n}"} for n in (1, 2))]
    assert [(each["at"], each["count"]) for each in at(other, "The old mill")] == [(None, 2)]
    assert at(other, "Toulon")[0]["factors"] == {"ships": 12}  # fleets are open unless the group hides them


def test_a_program_steps_through_a_month(seated):
    corps = seated.piece("france", "Paris", infantry=9)
    row = {"piece": corps, "via": ["Reims"], "to": "Metz", "feeding": "none"}
    step = seated.do("orders.send", power="france", rows=[row]).seq
    seated.to("1796-08")
    july = board(seated, "otto", month="1796-07")
    after = board(seated, "otto", after=step)
    now = board(seated, "otto")

    assert (july["seq"], july["month"], july["arrows"], at(july, "Paris")) == (1, "1796-07", [], [])
    assert july["steps"][-1] == {"seq": step, "title": "France sends its orders", "power": "france"}
    assert (after["seq"], after["steps"], len(at(after, "Metz"))) == (step, july["steps"], 1)
    assert [(each["places"], each["seq"]) for each in after["arrows"]] == [(["paris", "reims", "metz"], step)]
    assert (now["seq"], now["month"], now["arrows"]) == (seated.seq, "1796-08", after["arrows"])
    assert [each["title"] for each in now["steps"]] == ["August 1796 opens"]


@pytest.mark.parametrize("route", ["board/", "board.svg"])
def test_a_moment_that_is_not_there_is_refused_by_its_field(seated, record, route):
    api = Api("gm")
    for query, status, field in [
        ({"month": "July"}, 400, "month"),
        ({"month": "1800-01"}, 404, "month"),
        ({"after": "-1"}, 400, "after"),
        ({"after": "9" * 30}, 400, "after"),
        ({"after": "2"}, 404, "after"),
        ({"after": "1", "month": "1796-07"}, 400, "after"),
    ]:
        answer = api.read(seated.api + route, **query)
        assert (answer.status_code, answer.json()["field"]) == (status, field)
    assert api.read(f"campaigns/{record('cov').id}/{route}", month="1796-07").status_code == 404
