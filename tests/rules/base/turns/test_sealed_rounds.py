import pytest

from eia_campaign.engine.refusals import Forbidden, Impossible, NotYours
from tests.driver import POWERS, points, texts


@pytest.fixture
def round(seated):
    return str(seated.do("round.declarations").seq)


def declare(game, round, power, *on, by="gm"):
    return game.do("answer.declarations", by=by, round=round, power=power, on=list(on))


def test_all_see_who_has_answered_and_the_last_answer_counts(seated, round):
    declare(seated, round, "france", "spain", by="fran")
    declare(seated, round, "france", "prussia", "baden", by="fran")
    assert seated.due("round/", "otto")[0]["powers"] == [power for power in POWERS if power != "france"]
    with pytest.raises(Forbidden, match="Still awaited"):
        seated.do("round.open", round=round)

    for power in seated.due("round/")[0]["powers"]:
        declare(seated, round, power)
    outcome = seated.do("round.open", round=round)
    assert {"France: war on Prussia and Baden.", "Spain: no declaration."} <= set(texts(outcome))
    assert points(outcome) == {"france": -3 - 1}
    assert (seated.state()["rounds"], ["france", "spain"] in seated.state()["wars"]) == ({}, False)


def test_a_player_answers_only_for_his_seat_and_not_past_the_round(seated, round):
    with pytest.raises(NotYours):
        declare(seated, round, "austria", by="fran")
    with pytest.raises(NotYours):
        seated.do("round.open", by="fran", round=round)
    with pytest.raises(Forbidden, match="in secret"):
        seated.declare("france", "spain", by="fran")
    with pytest.raises(Impossible, match=r"answer\.declarations"):
        seated.do("answer.bid", round=round, power="france", bid=3)


def test_an_illegal_answer_is_refused_and_one_that_becomes_illegal_is_void(seated, round):
    with pytest.raises(Impossible, match="already at war"):
        declare(seated, round, "france", "austria")
    declare(seated, round, "france", "spain")
    seated.do("treaty.set", treaty="truce", power="spain", other="france", until="1797-01", reason="Forgotten")

    outcome = seated.do("round.open", round=round, override="Open it now")
    assert points(outcome) == {}
    assert any("is void" in text for text in texts(outcome))


def test_a_preview_of_the_opening_shows_no_answer(seated, round):
    declare(seated, round, "france", "spain", by="fran")
    preview = seated.do("round.open", round=round, without_the_rest=True, preview=True)

    assert [change.op for change in preview.changes] == ["note"]
    assert not seated.campaign.sealed.filter(opened=True).exists()


def test_mutual_declarations_both_pay_and_neither_is_unprovoked(start):
    for house_rules, expected in (([], {"britain": -3, "spain": -3}), (["nebo"], {"britain": -1})):
        game = start(house_rules=house_rules)
        round = str(game.do("round.declarations").seq)
        declare(game, round, "britain", "spain"), declare(game, round, "spain", "britain")

        assert points(game.do("round.open", round=round, without_the_rest=True)) == expected


@pytest.mark.parametrize("undo", ["rewind", "reverse"])
def test_taking_back_an_opened_round_starts_a_new_one_and_the_old_answers_stay_public(seated, round, undo):
    answered = declare(seated, round, "france", "spain", by="fran").seq
    opened = seated.do("round.open", round=round, without_the_rest=True).seq
    seated.rewind(answered) if undo == "rewind" else seated.reverse(opened)

    ((key, fresh),) = seated.state()["rounds"].items()
    assert (key != round, fresh["commitments"], len(seated.state()["wars"])) == (True, {}, 2)
    assert "France: war on Spain." in [line.text for line in seated.member("otto").entry(opened).lines]


def test_enemies_answer_a_suit_in_secret_and_the_suitor_decides(seated):
    round = str(seated.do("peace.sue", by="fran", power="france").seq)
    with pytest.raises(Impossible, match="no say"):
        seated.do("answer.peace", round=round, power="spain")
    seated.do("answer.peace", by="otto", round=round, power="austria", peace="conditional")
    seated.do("answer.peace", round=round, power="britain")
    seated.do("round.open", round=round)

    (offer,) = seated.due("peace/")
    assert points(seated.do(**offer["answers"][0]["command"], by="fran")) == {"france": -5, "austria": 3}
    assert seated.state()["wars"] == [["britain", "france"]]


def test_the_game_master_replaces_a_players_answer_only_by_override_and_nobody_by_reversal(seated, round):
    answered = declare(seated, round, "france", "spain", by="fran").seq

    with pytest.raises(Forbidden, match="answered for himself"):
        declare(seated, round, "france")
    with pytest.raises(Impossible):
        seated.reverse(answered)


def test_an_override_given_with_an_answer_holds_at_the_opening(seated, round):
    seated.do("treaty.set", treaty="truce", power="spain", other="france", until="1797-01", reason="Before")
    seated.do("answer.declarations", round=round, power="spain", on=["france"], override="The table agreed")

    assert points(seated.do("round.open", round=round, without_the_rest=True)) == {"spain": -3}


def test_a_round_can_be_cancelled_unopened(seated, round):
    declare(seated, round, "france", "spain", by="fran")
    seated.do("round.cancel", round=round)

    assert seated.state()["rounds"] == {}
    assert "France: war on Spain." not in seated.lines()
    seated.declare("france", "spain", by="fran")
