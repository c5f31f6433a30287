"""A table that is pasted over a copy of 1796 changes what it speaks of, and nothing else."""

from datetime import date
from io import BytesIO

import pytest
from openpyxl import Workbook

from eia_campaign.ledger.founding import NewCampaign
from tests.driver import account
from tests.variants.reading.files import HEADS, read, values
from variants.checking import check
from variants.compiling.compiler import layers_for, rulebook_of
from variants.drafts import copy_as_draft, publish
from variants.models import Layer, Leader, Minor
from variants.pages import sheets
from variants.pasting.readers import kind_named
from variants.pasting.saving import Paste


@pytest.fixture
def draft(db):
    return copy_as_draft(Layer.objects.current().get(slug="1796"), account("gm"))


def paste(draft, kind, text):
    pasted = Paste(draft, kind_named(kind), text)
    pasted.save()
    return " ".join(pasted.reading.notes)


def leaders(draft, name, *fields):
    return list(Leader.objects.filter(layer=draft, name=name, when="").order_by("pk").values_list(*fields))


@pytest.mark.parametrize(
    ("table", "dates"),
    [
        ("Power,Name,Ratings\nFrance,Bernadotte,3.3.3.B", ("1799-01", "1810-08", "sweden")),
        ("France,Bernadotte,3.3.3.B", ("1799-01", "1810-08", "sweden")),
        ("Power,Name,Ratings,Arrival\nFrance,Bernadotte,3.3.3.B,Jan 1800", ("1800-01", "1810-08", "sweden")),
        ("Power,Name,Ratings,Arrival,Elimination\nFrance,Bernadotte,3.3.3.B,,", ("", "", "")),
    ],
)
def test_a_leader_keeps_what_the_table_has_no_column_for(draft, table, dates):
    paste(draft, "leaders", table)

    assert leaders(draft, "Bernadotte", "ratings", "arrival", "elimination", "transfer_to") == [("3.3.3.B", *dates)]


def test_so_does_a_minor(draft):
    holland = Minor.objects.filter(layer=draft, key="holland").values_list("status", "infantry", "cavalry", "ships")
    paste(draft, "minors", "Minor,Status\nHolland,Fr Conq")
    assert holland.get() == ("conquered", 4, 1, 15)

    paste(draft, "minors", "Minor,Inf,Ships\nHolland,5,0")
    assert holland.all().get() == ("conquered", 5, 1, 0)


def test_a_namesake_of_another_power_is_another_man_however_often_he_is_pasted(draft):
    assert "Two powers" in paste(draft, "leaders", "Power,Name,Ratings\nSpain,York,1.1.1.D")
    paste(draft, "leaders", "Power,Name,Ratings\nSpain,York,2.1.1.D")

    (british, _), spanish = leaders(draft, "York", "power", "ratings")
    assert (british, spanish) == ("britain", ("spain", "2.1.1.D"))


def test_a_rank_that_comes_by_promotion_is_found_by_its_name_or_ratings(draft):
    before = Leader.objects.filter(layer=draft).count()
    paste(draft, "leaders", "Power,Name,Ratings,Notes\nFrance,Napoleon,5.5.5.A,\nAustria,Charles,4.4.6.A,Archduke")

    assert Leader.objects.filter(layer=draft).count() == before
    assert leaders(draft, "Napoleon", "key", "ratings") == [("bonaparte", "5.5.5.A")]
    assert leaders(draft, "Charles", "ratings")[0] == ("4.4.4.C",)
    assert ("4.4.6.A", "Archduke") in leaders(draft, "Charles", "ratings", "note")


def test_a_corps_size_without_dates_gives_way_to_the_dated_one(draft):
    notes = paste(draft, "corps", "Power,Corps,Size\nAustria,I-IV,12i/m-1c")
    assert "still holds: I-IX Corps, Austria, 11i/m-1c, through Jun 1806" in notes
    publish(draft)

    def first_corps(month):
        campaign = NewCampaign.parse({"name": "Ours", "variant": draft.slug, "start": month}).found(account("gm"))
        return campaign.state["corps"]["austria"][0]

    assert [first_corps(month)["size"] for month in ("1806-06", "1806-07")] == ["11i/m-1c", "12i/m-1c"]
    assert not [each for each in check(layers_for(draft)) if each.table == "corps"]
    usual = [(row.numbers, row.size) for row in sheets.corps(rulebook_of(draft))["Austria"] if row.kind == "Corps"]
    assert usual == [("I-IX", "11i/m-1c"), ("V-IX", "15i-1c"), ("I-IV", "12i/m-1c")]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("1st", ("I", "Corps")),
        ("2nd-4th Corps", ("II-IV", "Corps")),
        ("VII Inf", ("VII", "Corps")),
        ("I cav.", ("I", "Cavalry")),
    ],
)
def test_corps_are_numbered_as_people_number_them(written, meant):
    assert values("corps", f"Power;Corps;Size\nPrussia;{written};14i-3c", 3) == [("prussia", *meant)]


def test_a_new_kind_of_corps_is_pointed_out(draft):
    assert "“Guard” is a new kind of corps for France" in paste(draft, "corps", "Power,Corps,Size\nFrance,Guard,10g-2c")
    assert "new kind" not in paste(draft, "corps", "Power,Corps,Size\nFrance,imperial guard,10g-2c")


@pytest.mark.parametrize(
    ("kind", "table", "cause"),
    [
        ("corps", "Power;Corps;Size\nPrussia;I, II;14i-3c", "names several corps"),
        ("corps", "Power;Corps;Size\nPrussia;I & II;14i-3c", "names several corps"),
        ("leaders", "Name,Ratings\nFrance\nNey,2.4.1.B\nPrusia\nBlucher,3.4.5.B", "If “Prusia” is a heading"),
        ("provinces", "Prussia\nSilesia (6/4)\nPosen (3/2) - ceded in 1807", "“- ceded in 1807” follows"),
    ],
)
def test_a_fault_names_its_true_cause(kind, table, cause):
    (fault,) = read(kind, table).faults

    assert cause in fault


def test_a_month_that_a_workbook_took_for_a_day_reads_as_the_sheet_shows_it():
    book = Workbook()
    file = BytesIO()
    book.active.append(HEADS)
    book.active.append(["France", "Ney", "2.4.1.B", date(2025, 1, 5), date(2025, 7, 13)])
    book.active["D2"].number_format = book.active["E2"].number_format = "d-mmm"
    book.save(file)

    assert values("leaders", file.getvalue()) == [("france", "Ney", "2.4.1.B", "1805-01", "1813-07")]


def test_another_name_for_a_minor_does_not_rename_it(draft):
    paste(draft, "minors", "Minor,Status\nPapal States,Fr Conq")

    assert Minor.objects.filter(layer=draft, key="papacy", when="").values_list("name", "controller").get() == (
        "Papacy",
        "france",
    )


def test_the_ranks_that_the_draft_has_are_found_in_any_order(draft):
    paste(draft, "leaders", "Power,Name,Ratings\nFrance,Napoleon,5.5.5.A\nFrance,Bonaparte,5.5.5.C")

    assert leaders(draft, "Bonaparte", "rank", "ratings") == [(1, "5.5.5.C"), (2, "5.5.4.B")]
