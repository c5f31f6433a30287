import re
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.http import http_date
from hypothesis import given
from hypothesis import strategies as st

from eia_campaign.schedule.notices.formats import Message, discord, length, slack
from eia_campaign.schedule.notices.webhook import wait_asked

LINK = "https://eia.example.org/campaigns/1/log/"
PIECES = ["@everyone", "@here", "<@1>", "<!channel>", "[a](https://b.org)", "\n# ", "**", "\\", "&", "𝄞" * 700, "word "]
WORDS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


def message(subject="News", lines=(), awaited=(), campaign="Tuesday"):
    return Message("id", 1, campaign, subject, list(lines), list(awaited), LINK)


@given(st.builds(message, WORDS, st.lists(WORDS), st.lists(WORDS), WORDS))
def test_any_words_fit_and_neither_ping_nor_make_markup(message):
    content, text = discord(message)["content"], slack(message)["text"]

    assert length(content) <= 2000
    assert length(text) <= 4000
    for each in (content, text):
        assert each.endswith(f"\n{LINK}")
        assert not re.search(r"@\w|://", each.removesuffix(LINK))
    assert re.findall(r"[*<\[#]", re.sub(r"\\.", "", content)) == ["*"] * 4  # the headline's own
    assert not re.search("[<>]", text)


def test_the_services_are_told_to_parse_nothing():
    assert discord(message())["allowed_mentions"] == {"parse": []}
    assert (slack(message())["mrkdwn"], slack(message())["link_names"]) == (False, False)


def test_a_long_message_loses_news_before_what_is_awaited():
    content = discord(message(lines=["A line of news."] * 300, awaited=["Waiting for France: a call."]))["content"]

    assert content.endswith(f"A line of news.\n\nWaiting for France: a call.\n… and more:\n{LINK}")


def test_a_short_message_is_whole():
    assert slack(message(lines=["One", "Two"]))["text"] == f"Tuesday: News\nOne\nTwo\n{LINK}"


@pytest.mark.parametrize(
    ("header", "seconds"), [("120", 120), ("1.5", 1.5), ("9" * 400, 86400), ("", 0), ("nan", 0), ("-5", 0)]
)
def test_retry_after_is_read_within_reason(header, seconds):
    assert wait_asked(header) == timedelta(seconds=seconds)


def test_retry_after_may_be_a_date():
    assert timedelta(minutes=50) < wait_asked(http_date(timezone.now().timestamp() + 3600)) <= timedelta(hours=1)
