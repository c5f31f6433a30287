"""A question keeps its deadline for as long as it is the same question, however it is worded."""

import hashlib
from dataclasses import replace

import pytest

from eia_campaign.rules.base.diplomacy.calls import Calls
from eia_campaign.schedule.agenda import Agenda
from eia_campaign.schedule.models import Deadline


@pytest.fixture
def called(weekly):
    weekly.ally("austria", "prussia")
    weekly.declare("russia", "prussia")
    return weekly


def question_deadlines():
    return list(Deadline.objects.exclude(key__startswith=Deadline.STEP).values_list("pk", "due_at"))


def test_rewording_a_question_does_not_restart_its_deadline(called, world, monkeypatch):
    (before,) = question_deadlines()
    due = Calls.due
    monkeypatch.setattr(Calls, "due", lambda *given: [replace(each, question="Will you?") for each in due(*given)])
    world.wait(hours=1)

    called.adjust("spain", status=1)

    assert question_deadlines() == [before]


def test_a_deadline_that_the_first_release_keyed_by_its_words_runs_on(called, world):
    (before,) = question_deadlines()
    (item,) = Agenda(called.campaign).questions.values()
    old_key = hashlib.sha256(f"{item.id} {item.question}".encode()).hexdigest()[:20]
    Deadline.objects.filter(pk=before[0]).update(key=old_key)
    world.wait(hours=1)

    called.adjust("spain", status=1)

    assert question_deadlines() == [before]


def test_each_pick_of_a_peace_gets_a_deadline_of_its_own(weekly, world):
    weekly.peace("unconditional", "austria", "france")
    (first,) = question_deadlines()
    world.wait(hours=1)

    weekly.pick("none")

    (second,) = question_deadlines()
    assert second[1] > first[1]


def test_a_due_item_tells_a_program_its_kind(called):
    assert [item["kind"] for item in called.due("call/")] == ["call"]
