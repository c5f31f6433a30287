import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from eia_campaign.ledger.verify import differences
from tests.driver import Api, Game, account, browser


@pytest.mark.django_db(transaction=True)
def test_a_full_disk_is_named_and_loses_nothing():
    """SQLite's own limit on pages gives the very error that a full disk does."""
    game = Game.start(account("gm")).seat(france="fran")
    api, gm, fran, note = Api("gm"), browser("gm"), browser("fran"), {"type": "advance", "to": "1806-07"}
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")
        try:
            answer = api.send(f"{game.api}commands/", note)
            page = gm.post(f"{game.url}do/advance/", {"to": "1796-11", "step": "quick"})
            assert fran.get(f"{game.url}powers/france/").status_code == 200
        finally:
            cursor.execute("PRAGMA max_page_count = 1000000")

    assert (answer.status_code, answer.json()["code"]) == (507, "disk_full")
    assert (page.status_code, "disk is full" in page.text) == (507, True)
    assert (game.seq, differences(game.id)) == (2, [])
    assert api.send(f"{game.api}commands/", note).status_code == 201


@pytest.mark.django_db(transaction=True)
def test_the_command_line_names_a_full_disk_too():
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")
        try:
            with pytest.raises(CommandError, match="The disk is full"):
                call_command("serve", "--demo", "--port", "0")
        finally:
            cursor.execute("PRAGMA max_page_count = 1000000")
