import pytest

from eia_campaign.engine.state import State
from eia_campaign.engine.watching import LastResults


def total(state):
    return [sum(state.table("read").values())]


def test_a_result_lasts_until_a_table_that_it_read_changes():
    results = LastResults(1)
    first = results.get(State({"read": {"a": 1}}), total, under=None)

    assert results.get(State({"read": {"a": 1}, "other": {"b": 2}}), total, under=None) is first
    assert results.get(State({"read": {"a": 1, "secret": 2}}), total, under=None) == [3]
    assert results.get(State(), total, under=None) == [0]
    assert results.get(State({"read": {"a": 1}}), total, under=None) == [1]


def test_other_rules_get_a_result_of_their_own():
    results = LastResults(2)

    assert results.get(State(), total, under=object()) is not results.get(State(), total, under=object())


def test_only_the_latest_results_are_kept():
    results, states = LastResults(2), [State({"read": {"a": number}}) for number in range(3)]
    found = [results.get(state, total, under=None) for state in states]

    assert results.get(states[1], total, under=None) is found[1]
    assert results.get(states[0], total, under=None) is not found[0]


def test_work_cannot_read_the_state_unnoticed():
    with pytest.raises(AttributeError):
        LastResults(1).get(State(), lambda state: state.document, under=None)
