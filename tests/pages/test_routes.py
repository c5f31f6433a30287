"""Every route against every role. A route that is missing from the table fails the test."""

import pytest
from django.db import transaction
from django.urls import URLResolver, get_resolver, path, reverse

from eia_campaign.accounts.links import reset_link
from eia_campaign.accounts.models import ApiToken, HostLink, Invitation
from tests.driver import Api, account, browser

ROLES = ("gm", "fran", "otto", "zed", None)  # game master, the seat's player, another player, an outsider, nobody
IN = "sign in"  # sent to the sign-in page
GO = 302  # sent on to another page

ANYONE = (200, 200, 200, 200, 200)
ACCOUNTS = (200, 200, 200, 200, IN)
MEMBERS = (200, 200, 200, 404, IN)
THE_SEAT = (200, 200, 404, 404, IN)
GAME_MASTER = (200, 403, 403, 404, IN)
HOST = (404, 404, 404, 404, IN)
API_ACCOUNTS = (200, 200, 200, 200, 401)
API_MEMBERS = (200, 200, 200, 404, 401)

C = {"campaign_id": "campaign"}
FRANCE = {**C, "power": "france"}
NOTE = {"type": "note", "power": "france", "text": "Hello"}

# name, method, arguments, body, and the answer to each role
TABLE = [
    ("home", "get", {}, None, ACCOUNTS),
    ("health", "get", {}, None, ANYONE),
    ("accounts:welcome", "get", {"token": "host link"}, None, ANYONE),
    ("accounts:invitation", "get", {"token": "invitation"}, None, ANYONE),
    ("accounts:account", "get", {}, None, ACCOUNTS),
    ("accounts:login", "get", {}, None, ANYONE),
    ("accounts:logout", "post", {}, {}, (IN,) * 5),
    ("accounts:password", "get", {}, None, ACCOUNTS),
    ("accounts:reset", "get", {"uidb64": "uid", "token": "reset token"}, None, (GO,) * 5),
    ("accounts:revoke_token", "post", {"token_id": "api token"}, {}, (GO, GO, GO, GO, IN)),
    ("accounts:host", "get", {}, None, HOST),
    ("accounts:reset_link", "post", {"account_id": "account"}, {}, HOST),
    ("accounts:move_chair", "post", C, {"user": "zed"}, HOST),
    ("admin", "get", {}, None, (IN,) * 5),
    ("variants:index", "get", {}, None, ANYONE),
    ("variants:overview", "get", {"slug": "1796"}, None, ANYONE),
    ("variants:sheet", "get", {"slug": "1796", "name": "hulks"}, None, ANYONE),
    ("variants:find_rule", "get", {}, None, (GO,) * 5),
    ("console:new", "get", {}, None, ACCOUNTS),
    ("console:sample", "get", {}, None, (405, 405, 405, 405, IN)),
    ("console:console", "get", C, None, (200, GO, GO, 404, IN)),
    ("console:actions", "get", C, None, MEMBERS),
    ("console:seats", "get", C, None, GAME_MASTER),
    ("console:invite", "get", FRANCE, None, GAME_MASTER),
    ("console:invite", "post", FRANCE, {}, (GO, 403, 403, 404, IN)),
    ("players:power", "get", FRANCE, None, THE_SEAT),
    ("players:statement", "get", {**FRANCE, "total": "money"}, None, THE_SEAT),
    ("players:statement", "get", {**FRANCE, "total": "status"}, None, MEMBERS),
    ("players:act", "get", {**C, "type": "advance"}, None, GAME_MASTER),
    ("players:act", "post", {**C, "type": "advance"}, {"step": "quick"}, (GO, 403, 403, 404, IN)),
    ("players:act", "post", {**C, "type": "note"}, {**NOTE, "step": "quick"}, (GO, GO, 200, 404, IN)),
    ("players:log", "get", C, None, MEMBERS),
    ("players:entry", "get", {**C, "seq": 1}, None, MEMBERS),
    ("players:rulings", "get", C, None, MEMBERS),
    ("players:past", "get", C, None, MEMBERS),
    ("players:calendar", "get", C, None, MEMBERS),
    ("players:leaders", "get", C, None, MEMBERS),
    ("players:politics", "get", C, None, MEMBERS),
    ("players:council", "get", C, None, MEMBERS),
    ("players:forces", "get", FRANCE, None, THE_SEAT),
    ("players:battles", "get", C, None, MEMBERS),
    ("players:report", "get", {**C, "key": "battle"}, None, MEMBERS),
    ("players:career", "get", {**C, "key": "charles"}, None, MEMBERS),
    ("calculators", "get", {}, None, ANYONE),
    ("calculator", "get", {"slug": "disgrace"}, None, ANYONE),
    ("players:quarter", "get", C, None, MEMBERS),
    ("players:sheet", "get", FRANCE, None, THE_SEAT),
    ("players:charts", "get", FRANCE, None, MEMBERS),
    ("console:box", "get", C, None, GAME_MASTER),
    ("players:minors", "get", C, None, MEMBERS),
    ("players:rules", "get", C, None, MEMBERS),
    ("players:figures", "get", C, None, MEMBERS),
    ("players:chart", "get", C, None, MEMBERS),
    ("players:public", "get", C, None, (404,) * 5),
    ("players:public", "get", {"campaign_id": "shared"}, None, ANYONE),
    ("players:public_chart", "get", C, None, (404,) * 5),
    ("players:public_chart", "get", {"campaign_id": "shared"}, None, ANYONE),
    ("api:schema", "head", {}, None, ANYONE),
    ("api:docs", "get", {}, None, ANYONE),
    ("api:variants", "get", {}, None, API_ACCOUNTS),
    ("api:variant", "get", {"slug": "1796"}, None, API_ACCOUNTS),
    ("api:campaigns", "get", {}, None, API_ACCOUNTS),
    ("api:campaigns", "post", {}, {"name": "New", "variant": "1796"}, (201, 201, 201, 201, 401)),
    ("api:campaign", "get", C, None, API_MEMBERS),
    ("api:seat", "put", FRANCE, {"user": "zed"}, (200, 403, 403, 404, 401)),
    ("api:invitation", "post", FRANCE, {}, (201, 403, 403, 404, 401)),
    ("api:state", "get", C, None, API_MEMBERS),
    ("api:figures", "get", C, None, API_MEMBERS),
    ("api:sealed", "get", C, None, API_MEMBERS),
    ("api:no_slash", "post", {}, {}, (404,) * 5),
    ("api:calculator", "post", {}, {"friendly_fleet": True, "enemy_fleet": False}, API_ACCOUNTS),
    ("api:quarter", "get", C, None, API_MEMBERS),
    ("api:log", "get", C, None, API_MEMBERS),
    ("api:commands", "post", C, {"type": "advance"}, (201, 403, 403, 404, 401)),
    ("api:commands", "post", C, NOTE, (201, 201, 403, 404, 401)),
]


def route_names(patterns, prefix=""):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield f"{prefix}{pattern.name}"
        elif pattern.namespace == "admin":
            yield "admin"
        else:
            yield from route_names(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix)


def missing(patterns):
    return set(route_names(patterns)) - {row[0] for row in TABLE}


def test_the_table_has_every_route():
    assert missing(get_resolver().url_patterns) == set()


def test_a_new_route_would_be_missed():
    assert missing([*get_resolver().url_patterns, path("new/", print, name="new")]) == {"new"}


@pytest.fixture
def names(nebo, start):
    seated = nebo.seat(france="fran", austria="otto")
    shared = start()
    shared.do("settings", public=True)
    ApiToken.issue(account("gm"))
    uid, token = reset_link(account("host-to-be")).url.split("/")[-3:-1]
    return {
        "campaign": seated.id,
        "shared": shared.id,
        "battle": seated.do("battle.begin", place="Lodi", attacker="france", defender="austria").seq,
        "host link": HostLink.if_needed().token,
        "invitation": Invitation.issue(seated.campaign, "france").token,
        "uid": uid,
        "reset token": token,
        "api token": ApiToken.objects.get().pk,
        "account": account("zed").pk,
    }


def answer(role, name, method, url, body):
    with transaction.atomic():
        if name.startswith("api:"):
            response = getattr(Api(role), method)(url, body, content_type="application/json")
        else:
            response = getattr(browser(role), method)(url, body)
        transaction.set_rollback(True)
    return IN if "/login/" in response.get("Location", "") else response.status_code


def test_every_route_answers_every_role_as_the_table_says(names):
    wrong = []
    for name, method, arguments, body, expected in TABLE:
        arguments = {key: names.get(value, value) for key, value in arguments.items()}
        url = reverse("admin:index" if name == "admin" else name, kwargs=arguments)
        answers = tuple(answer(role, name, method, url, body) for role in ROLES)
        if answers != expected:
            wrong.append((name, method, answers))

    assert wrong == []
