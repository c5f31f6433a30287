from tests.driver import browser


def test_the_console_folds_more_than_five_arrivals_into_a_line_that_leads_to_each_sheet(seated):
    for power in ("france", "britain", "prussia", "russia", "spain"):
        seated.piece(power, "To be placed", what="reinforcements", infantry=1)
    assert browser("gm").get(seated.url).text.count("Place them") == 5

    last = seated.piece("austria", "To be placed", what="reinforcements", cavalry=1)
    console = browser("gm").get(seated.url).text
    assert "Place them" not in console
    assert f'<a href="{seated.url}powers/austria/forces/">Austria (1)</a>' in console
    assert f"from={last}" in browser("gm").get(f"{seated.url}powers/austria/forces/").text
