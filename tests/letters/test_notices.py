from datetime import timedelta

from django.utils import timezone

from eia_campaign.accounts.models import User
from eia_campaign.letters.models import Box
from eia_campaign.schedule.notices.delivery import deliver_due
from eia_campaign.schedule.notices.letters import announce_letters
from eia_campaign.schedule.notices.models import Channel, Notice
from eia_campaign.schedule.sweep import send_notices
from tests.driver import account, browser
from tests.letters.writing import thread_url, write
from tests.schedule.notices.conftest import hook  # noqa: F401
from tests.schedule.notices.receivers import channel


def sweep(minutes=0):
    announce_letters(timezone.now() + timedelta(minutes=minutes))
    return list(Notice.objects.order_by("pk").values_list("subject", flat=True))


def test_only_the_private_channels_of_those_addressed_hear_of_a_letter(seated):
    seated.seat(spain="sam").do("settings", game_master_reads_letters=True)
    wanted = channel("otto", private=True, level="mine")
    channel("otto")
    channel("otto", private=True, level="reminders")
    channel("otto", private=True, every_campaign=False)
    for name in ("fran", "sam", "gm"):
        channel(name, private=True)

    write(seated, "fran", "france", "austria", "Peace?")
    sweep()

    notice = Notice.objects.get()
    assert (notice.channel, notice.path) == (wanted, f"{thread_url(seated)}#new")
    assert notice.lines == ["From France to Austria, July 1796: Peace?"]


def test_a_quick_exchange_makes_one_notice_and_later_one_for_what_is_still_unread(seated):
    channel("otto", private=True)
    write(seated, "fran", "france", "austria")
    assert sweep() == ["A letter from France"]
    write(seated, "fran", "france", "austria")
    browser("otto").get(thread_url(seated))
    write(seated, "fran", "france", "austria")
    write(seated, "gm", None, "table")

    assert len(sweep(14)) == 1
    assert sweep(15)[1:] == ["2 letters from France and the game master"]
    assert len(sweep(60)) == 2


def test_the_sweep_sends_it_unless_the_channel_has_become_shared(seated, hook):  # noqa: F811
    channel("otto", hook.up().url, private=True)
    channel("fran", hook.url, private=True)
    write(seated, "fran", "france", "austria")
    send_notices()
    write(seated, "otto", "austria", "france")
    sweep()
    Channel.objects.update(private=False)

    deliver_due(timezone.now())

    assert list(Notice.objects.order_by("pk").values_list("fate", flat=True)) == ["sent", "withheld"]
    assert len(hook.requests) == 1


def test_one_who_has_left_or_whose_account_is_gone_is_not_told(seated):
    seated.seat(spain="sam")
    write(seated, "fran", "france", "austria spain")
    seated.do("seat.assign", power="austria")
    seated.do("seat.assign", power="spain")
    channel("otto", private=True)
    account("sam").delete()

    assert (sweep(), Box.objects.filter(untold=True).count()) == ([], 0)


def test_the_admin_shows_no_notice_of_a_letter(seated):
    channel("otto", private=True)
    write(seated, "fran", "france", "austria")
    assert sweep() == ["A letter from France"]
    seated.do("seat.assign", power="austria")
    User.objects.filter(pk=account("host").pk).update(is_staff=True, is_superuser=True)

    page = browser("host").get(f"/admin/accounts/user/{account('otto').pk}/delete/")

    assert page.status_code == 200
    assert "letter" not in page.text.lower()
    assert "otice" not in page.text


def test_a_notices_id_is_its_time_and_so_counts_no_other_notice(seated):
    fran = channel("fran")
    before = timezone.now().timestamp()
    seated.adjust("france", status=1)

    assert before <= fran.notices.get().pk / 1e6 <= timezone.now().timestamp()
