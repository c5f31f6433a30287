from eia_campaign.schedule.notices.models import Channel, Fate, Notice
from tests.driver import account
from tests.web.routes.roles import ACCOUNTS, ANYONE, API_ACCOUNTS, GO, IN


def mailbox():
    """The site has no mail server here, so a test connects to nothing."""
    return Channel.objects.get_or_create(account=account("fran"), service="mail", address="fran@example.org")[0]


def failed(game):
    return Notice.objects.create(channel=mailbox(), campaign_id=game.id, subject="News", fate=Fate.FAILED).pk


def owner(status, nobody=IN):
    return (404, status, 404, 404, nobody)


CHANNEL = {"channel_id": lambda game: mailbox().pk}
NOTICE = {"notice_id": failed}
WEBHOOK = {"service": "json", "address": "https://hooks.example.org/eia"}

ROUTES = [
    ("notices:index", "get", {}, None, ACCOUNTS),
    ("notices:add", "get", {"service": "discord"}, None, ACCOUNTS),
    ("notices:change", "get", CHANNEL, None, owner(200)),
    ("notices:change", "post", CHANNEL, {"level": "mine", "readers": "shared"}, owner(GO)),
    ("notices:remove", "post", CHANNEL, {}, owner(GO)),
    ("notices:test", "post", CHANNEL, {}, owner(GO)),
    ("notices:retry", "post", NOTICE, {}, owner(GO)),
    ("notices:consent", "get", {"token": lambda game: mailbox().token}, None, ANYONE),
    ("api:channels", "get", {}, None, API_ACCOUNTS),
    ("api:channels", "post", {}, WEBHOOK, (201, 201, 201, 201, 401)),
    ("api:channel", "get", CHANNEL, None, owner(200, 401)),
    ("api:channel", "patch", CHANNEL, {"level": "everything"}, owner(200, 401)),
    ("api:channel", "delete", CHANNEL, {}, owner(204, 401)),
    ("api:channel_test", "post", CHANNEL, {}, owner(200, 401)),
    ("api:notices", "get", {}, None, API_ACCOUNTS),
    ("api:notice_retry", "post", NOTICE, {}, owner(200, 401)),
]
