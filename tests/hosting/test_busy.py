import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from tests.driver import Api, Game, account, browser


@pytest.mark.django_db(transaction=True)
def test_a_change_that_has_waited_too_long_for_another_is_told_to_try_again():
    game, api, gm = Game.start(account("gm")), Api("gm"), browser("gm")
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other, connection.cursor() as cursor:
        other.execute("BEGIN IMMEDIATE")
        cursor.execute("PRAGMA busy_timeout = 1")
        try:
            answer = api.send(f"{game.api}commands/", {"type": "advance"})
            page = gm.post(f"{game.url}do/advance/", {"to": "1796-08", "step": "quick"})
        finally:
            cursor.execute("PRAGMA busy_timeout = 30000")

    assert (answer.status_code, answer.json()["code"]) == (503, "busy")
    assert (page.status_code, "Send it again" in page.text) == (503, True)
    assert api.send(f"{game.api}commands/", {"type": "advance"}).status_code == 201
