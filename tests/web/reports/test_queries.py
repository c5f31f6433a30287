"""Queries, warnings and the game master's move, on their pages."""

import html
import re

from tests.driver import Api, browser
from tests.web.forms import Form


def follow(page, words):
    address = re.search(rf'href="([^"]+)"[^>]*>{words}</a>', page.text)[1]
    return page.client.get(html.unescape(address))


def test_a_player_queries_a_report_and_the_game_master_lets_it_stand(seated):
    seated.do("settings", public=True)
    rows = [{"piece": seated.piece("france", "Lyon", infantry=5), "to": "Brest", "feeding": "none"}]
    seq = seated.do("orders.send", by="fran", power="france", rows=rows).seq
    report = f"{seated.url}reports/{seq}/"
    assert "Query this move" not in browser("fran").get(report).text
    assert "Query this move" in browser("otto").get(f"{seated.url}log/{seq}/").text

    form = follow(browser("otto").get(report), "Query this move")
    assert "1 corps marches from Lyon to Brest." in form.text
    queried = Form(form).send("quick", reason="Brest is <far>")
    assert "Withdraw the query" in queried.text
    assert "Query this move" not in queried.text
    assert "Austria queries the move: Brest is &lt;far&gt;" in browser("fran").get(report).text
    assert "Austria queries" in html.unescape(browser("fran").get(f"{seated.url}powers/france/").text)
    assert "Withdraw the query" not in browser("otto").get(f"{seated.url}powers/austria/").text
    assert "Withdraw the query" in browser("otto").get(f"{seated.url}log/{seq}/").text
    assert "Brest" not in browser().get(f"{seated.url}public/").text

    console = browser("gm").get(seated.url)
    assert "Reverse the move" in follow(console, "The report").text
    Form(follow(console, "It stands")).send("quick", ruling="By post coach")
    assert Api("fran").read(f"{seated.api}reports/{seq}/").json()["queries"] == [
        "Austria queries the move: Brest is <far>",
        "The move stands: By post coach",
    ]


def test_the_form_of_a_query_survives_any_link(seated):
    for entry in ("", "x", "999", "9" * 5000, "²"):
        assert browser("otto").get(f"{seated.url}do/move.query/", {"entry": entry}).status_code == 200


def test_the_game_master_moves_a_counter_from_the_page_of_positions(seated):
    corps = seated.piece("france", "Lyon", infantry=5)
    assert "board.move" not in browser("fran").get(f"{seated.url}positions/").text

    form = browser("gm").get(f"{seated.url}do/board.move/?power=france&from=Lyon")
    assert "board.move/?next=" in browser("gm").get(f"{seated.url}positions/").text
    preview = Form(form).send("preview", pieces=[corps], to="130 km N of Lyon", reason="A slip")
    Form(preview).send("confirm")

    assert seated.state()["pieces"][corps]["at"] == "120-km-n-of-lyon"

    seated.seat(spain="gm").do("settings", game_master_sees_all=False)
    form = browser("gm").get(f"{seated.url}do/board.move/?power=france&from=120+km+N+of+Lyon")
    assert "5 infantry" not in form.text
    preview = Form(form).send("preview", pieces=["france/120-km-n-of-lyon/corps/field/1"], to="Lyon", reason="Back")
    Form(preview).send("confirm")

    assert seated.state("fran")["pieces"][corps]["at"] == "lyon"


def test_the_turn_page_warns_on_the_row(seated):
    corps = seated.piece("france", "Lyon", infantry=5)
    page = browser("fran").get(f"{seated.url}do/orders.send/?power=france")

    forms = (Form(page, number) for number in range(page.text.count("<form")))
    form = next(form for form in forms if f"row-{corps}-to" in form.values)
    answer = form.send("preview", **{f"row-{corps}-to": "Brest", f"row-{corps}-food": "none"})

    assert "<strong>Warning:</strong> That is about 760 km." in answer.text
