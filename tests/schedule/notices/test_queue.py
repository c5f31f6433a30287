import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from eia_campaign.engine.refusals import Refusal
from eia_campaign.schedule.notices.models import Notice
from eia_campaign.schedule.notices.queue import remind
from tests.schedule.notices.receivers import channel


def heard(channel, **filters):
    notices = channel.notices.filter(**filters).order_by("pk")
    return ["\n".join([each.subject, *each.lines, *each.awaited]) for each in notices]


def test_a_command_makes_one_message_however_much_it_did(seated):
    otto = channel("otto")

    outcome = seated.to("1797-06")

    (message,) = heard(otto)
    assert len(outcome.entries) > 1
    assert message.startswith(outcome.entries[-1].title)
    assert all(change.text in message for change in outcome.changes if change.topic == "public")


def test_a_refusal_a_preview_a_rollback_and_a_repeat_queue_nothing(seated):
    seated.do("note", by="fran", power="france", text="Once", key="k")
    channel("otto")

    with pytest.raises(Refusal):
        seated.do("advance", by="fran", to="1796-09")
    seated.do("advance", to="1796-08", preview=True)
    seated.do("note", by="fran", power="france", text="Once", key="k")
    with transaction.atomic():
        seated.to("1796-08")
        assert Notice.objects.count() == 1
        transaction.set_rollback(True)

    assert Notice.objects.count() == 0


def test_a_command_that_nobody_follows_costs_one_query(seated):
    with CaptureQueriesContext(connection) as queries:
        seated.adjust("france", money=1)

    assert sum("notices_" in query["sql"] for query in queries) == 1


def test_only_members_hear_and_only_of_the_campaigns_that_they_chose(seated, start):
    other = start().seat(france="fran")
    chosen, outsider, unconfirmed = (
        channel("fran", every_campaign=False),
        channel("zed"),
        channel("otto", confirmed=False),
    )
    chosen.campaigns.add(other.id)

    seated.adjust("france", status=1)
    other.adjust("france", status=1)

    assert list(chosen.notices.values_list("campaign", flat=True)) == [other.id]
    assert heard(outsider) == heard(unconfirmed) == []


def test_each_level_hears_its_share(seated):
    channels = [channel("otto", level=level) for level in ("everything", "mine", "reminders")]

    def counts():
        return [each.notices.count() for each in channels]

    seated.adjust("france", status=1)
    assert counts() == [1, 0, 0]
    seated.adjust("austria", status=1)
    assert counts() == [2, 1, 0]
    seated.do("note", by="otto", power="austria", text="His own")
    assert counts() == [3, 1, 0]
    seated.to("1796-08")
    assert counts() == [4, 2, 0]
    remind(seated.member("otto"), "soon", "A deadline", ["Tomorrow."])
    assert counts() == [5, 3, 1]


def test_he_is_told_what_awaits_him_as_it_arises_and_not_at_every_command(seated):
    seated.ally("austria", "prussia")
    otto = channel("otto", level="mine", private=True)

    seated.declare("turkey", "prussia")
    told = otto.notices.count()
    seated.adjust("spain", status=1)

    assert f"Waiting for Austria: {seated.due('call/')[0]['text']}" in otto.notices.first().awaited
    assert otto.notices.count() == told


def test_a_secret_changes_nothing_that_a_rival_or_a_shared_channel_hears(start):
    rivals = [
        channel("otto", private=True),
        channel("otto", level="mine", private=True),
        channel("fran"),
        channel("gm"),
    ]
    owners = [channel("fran", private=True), channel("gm", private=True)]

    def play(money, infantry, words):
        game = start().seat(france="fran", austria="otto")
        game.adjust("france", money=money)
        game.do("forces.report", by="fran", power="france", infantry=infantry)
        game.do("note", by="fran", power="france", text=words, private=True)
        game.do("event.add", month="1796-08", power="france", text=words, audience="game_master")
        game.to("1796-08")
        game.reverse(game.adjust("france", money=money).seq)
        return game.id

    one, other = play(1, 50, "attack"), play(77.5, 91, "hold still")

    for each in rivals:
        assert heard(each, campaign=one) == heard(each, campaign=other) != []
    for each in owners:
        assert heard(each, campaign=one) != heard(each, campaign=other)


def test_a_reminder_goes_once_for_each_key_even_after_pruning(seated):
    fran, otto = channel("fran"), channel("otto")

    for key in ("a", "a", "b"):
        remind(seated.member("fran"), key, f"Reminder {key}", ["Soon."])
    assert heard(fran) == ["Reminder a\nSoon.", "Reminder b\nSoon."]
    Notice.objects.all().delete()
    remind(seated.member("fran"), "a", "Reminder a", ["Soon."])

    assert heard(fran) == heard(otto) == []


def test_a_shared_channel_is_not_reminded_of_a_secret_question(seated):
    seated.do("event.add", month="1796-08", text="Watch Spain.", audience="game_master")
    seated.to("1796-08")
    shared, private = channel("gm"), channel("gm", private=True)
    question = seated.due("reminder/")[0]["text"]

    remind(seated.member(), "a", question.removesuffix("."), ["Soon."])
    remind(seated.member(), "b", "A deadline", ["Soon.", question])

    assert heard(shared) == ["A deadline\nSoon."]
    assert len(heard(private)) == 2


def test_a_rivals_sealed_answer_does_not_concern_him_but_the_question_and_the_opening_do(seated):
    otto = channel("otto", level="mine")
    round = str(seated.do("round.declarations").seq)
    seated.do("answer.declarations", by="fran", round=round, power="france")
    seated.do("round.open", round=round, without_the_rest=True)

    assert [each.partition("\n")[0] for each in heard(otto)] == [
        "A sealed round begins: Declarations of war for July 1796. You are awaited",
        "Opened: Declarations of war for July 1796",
    ]
