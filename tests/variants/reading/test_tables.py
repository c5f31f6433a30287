import csv
import io
import json
import zipfile
from contextlib import suppress
from datetime import datetime

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from eia_campaign.engine.month import Month
from eia_campaign.engine.refusals import Malformed, TooLarge
from tests.variants.reading.files import HEADS, MEANT, ROSTER, by_power, dated, page, read, separated, values, workbook
from variants.pasting.readers import kind_named, kinds

CLEAN = separated(ROSTER)
SAVED = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")},
    **{repr(each): separated(ROSTER, each) for each in ";\t|"},
    "quoted": separated(ROSTER, quoting=csv.QUOTE_ALL, lineterminator="\r"),
    "titled": separated([["Ours, second draft"], [], ["", ""], *ROSTER[:2], ["", "", ""], *ROSTER[2:]], ";"),
    "shuffled": separated([["", *row[::-1], ""] for row in ROSTER]),
    "other heads": separated([["NATION", "leader", "Rating", "On", "Off"], *ROSTER[1:]]),
    "heads again": separated([*ROSTER[:2], HEADS, *ROSTER[2:]]),
    "no heads": separated(ROSTER[1:], "\t"),
    "merged power": CLEAN.replace("Prussia,R", ",R"),
    "short years": separated(dated("Oct-02", "Aug-97", "3/01", "5-Jan")),
    "day first": separated(dated("01.10.1802", "01.08.1797", "01.03.1801", "01.01.1805")),
    "moved": separated(dated("10/1/2002", "8/1/1997", "3/1/2001", "1/1/2005")),
    "day counts": separated(dated(37530, 35643, 36951, 38353)),
    "xlsx": workbook(Ours=dated(*(datetime(*each, 1) for each in ((2002, 10), (1997, 8), (2001, 3), (2005, 1))))),
    "a sheet each": workbook(Prussia=[row[1:] for row in ROSTER[:3]], Spain=[HEADS[1:], ROSTER[3][1:]]),
    "html": "<h1>Ours</h1><script>'<td>'</script>" + page(ROSTER).replace("ü", "<b>&uuml;</b>"),
    "tall cell": page(ROSTER).replace("<td>Prussia</td><td>R", "<td>R").replace("<td>Pru", "<td rowspan=2>Pru"),
    "html by power": by_power(page),
    "markdown": "\n".join(f"| {' | '.join(row)} |" for row in (HEADS, ["---"] * 5, *ROSTER[1:])),
    "lined up": "\n".join("".join(cell.ljust(14) for cell in row) for row in ROSTER),
    "spaces": by_power(lambda rows: "\n".join(map(" ".join, rows))),
    "barred": by_power(lambda rows: "\n".join(f"| {cell}" for row in rows for cell in row) + "\n| | | |"),
    "flattened": by_power(lambda rows: "\n\n".join(cell for row in rows for cell in row if cell)),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(way):
    assert values("leaders", SAVED[way]) == MEANT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Ulm", "Liège", "Åbo", "Tromsø", "São João", "Weißenburg"])
def test_a_file_of_one_short_line_keeps_its_accents(name, encoding):
    reading = read("provinces", f"{name} (3/1)".encode(encoding))

    assert [row.name for _, row in reading.rows] == [name]
    assert any("not UTF-8" in note for note in reading.notes) == (encoding == "cp1252" and not name.isascii())


def test_a_file_in_another_code_page_is_pointed_out_or_refused():
    assert "Check the letters with accents" in read("leaders", CLEAN.encode("mac_roman")).notes[0]
    with pytest.raises(Malformed):
        read("leaders", CLEAN.encode("cp850"))


def test_ranks_special_rules_and_transfers_are_kept():
    rows = """Name;Ratings;On;Off
        France
        Buonaparte;553C;At Start;Special Rules
        Buonaparte;554B;Special;
        Emperor;556A;;
        Pichegru;333C;At Start;Special Rules Feb 1804
        Brune;222B;1799;Aug 1810(To Sweden)"""
    found = [(row.key, row.rank, row.special, row.transfer_to) for _, row in read("leaders", rows).rows]

    assert found[:3] == [("buonaparte", rank, False, "") for rank in (1, 2, 3)]
    assert found[3:] == [("pichegru", 1, True, ""), ("brune", 1, False, "sweden")]


@pytest.mark.parametrize(
    ("kind", "text", "meant"),
    [
        ("corps", "Power,Corps,Size,Until\nAs,I-IX,11I/M-1C,1805",
         ("austria", "I-IX", "Corps", "11i/m-1c", True, None, "1805-12")),
        ("corps", "Power,Corps,Size\nFr,III Cavalry corps,n/a", ("france", "III", "Cavalry", "", False, None, None)),
        ("minors", "| MINOR\n| STATUS\n| CAV\n|\n| Venice\n| Aus FS\n| 2\n|",
         ("venetia", "Venice", "free_state", "austria", None, 2)),
        ("minors", "Minor,Status\nMalta,G. Britain Conq", ("malta", "Malta", "conquered", "britain")),
        ("hulks", "COUNTRY\tHULKS\tAT PORT\nSweden\t4\tStralsund", ("sweden", 4, "Stralsund", None)),
        ("provinces", "Prussia\nSilesia (6/4, capital Breslau)", ("silesia", "Silesia", "prussia", 6, 4, "Breslau")),
        ("provinces", "Province;Money;MP\nTyrol;2,5;1E+00", ("tyrol", "Tyrol", "", 2.5, 1, "")),
    ],
)  # fmt: skip
def test_each_kind_of_table_is_read(kind, text, meant):
    assert values(kind, text, len(meant)) == [meant]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Atlantis,Ney,241C,1801,", "not one of the powers"),
        ("France,Ney,2.4,1801,", "ratings"),
        ("France,Ney,,1801,", "ratings are missing"),
        (",Ney,,,", "ratings are missing"),
        (",Ney,241C,1801,", "no power"),
        ("France,Ney,241C,03/04/1801,", "March or in April"),
        ("France,Ney,241C,2026-01-05,", "cannot be told"),
        ("France,Ney,241C,March, 1805,Jan 1806", "under no head"),
        ("France,N\ufffdy,241C,1801,", "damaged"),
        ("Spain,Peña,111A,1801,", "twice"),
    ],
)
def test_a_fault_names_its_row_and_cause(row, cause):
    (fault,) = read("leaders", CLEAN + row).faults

    assert fault.startswith("Row 5: ")
    assert cause in fault


@pytest.mark.parametrize("way", ["no heads", "flattened", "spaces", "barred", "html", "lined up"])
def test_a_slip_in_the_first_row_is_a_fault_and_not_a_title(way):
    assert read("leaders", SAVED[way].replace("3.3.2.B", "3.3.2.X")).faults


def test_what_is_not_read_is_told():
    reading = read("leaders", separated([["Ours"], [*HEADS, "Born"], *ROSTER[1:], ["Source: the club"]]))

    assert reading.passed_over == ["Row 1: “Ours”", "Row 6: “Source: the club”"]
    assert "“Born” is not read" in reading.notes[0]


def test_a_heading_that_names_no_power_does_not_inherit_the_one_before():
    assert "no power" in read("leaders", by_power(separated).replace("SPAIN", "ATLANTIS")).faults[0]


def test_the_variants_years_give_the_century():
    text = separated(dated("Oct-02", "Aug-07", "3/01", "5-Jan"))

    assert values("leaders", text, first=Month.of(1702, 1), last=Month.of(1714, 1))[1][3] == "1707-08"


def packed(xml):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", xml)
    return file.getvalue()


def provinces(count):
    return "Province,Money,Manpower\n" + "".join(f"P{number},1,1\n" for number in range(count))


def test_each_limit_is_refused_just_past_it():
    assert len(read("provinces", provinces(10_000)).rows) == 10_000
    assert values("leaders", "<table><tr><td>" * 19 + page(ROSTER)) == MEANT
    for content, limit in (
        (provinces(10_001), "10,000 rows"),
        (b" " * (5 * 1024 * 1024 + 1), "5 MB"),
        (packed(b" " * (50 * 1024 * 1024 + 1)), "50 MB"),
        (packed("<a>" * 21 + "</a>" * 21), "20 deep"),
        ("<table><tr><td>" * 21, "20 deep"),
    ):
        with pytest.raises(TooLarge, match=limit):
            read("provinces", content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"%PDF-1.4", "a PDF"),
        (SAVED["xlsx"][:900], "damaged"),
        (packed('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "damaged"),
        (workbook(Ours=[HEADS, ["France", "Ney", "241C", "=A1"]]), "Row 2: cell D2 holds a formula"),
        (CLEAN.replace("Rüchel", '"Rüchel'), "Row 3: a quotation"),
        (CLEAN.replace("Arrival", "Off"), "two columns"),
        (separated([[row[0], *row[2:]] for row in ROSTER]), "Row 1: no column gives the name"),
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(content, cause):
    with pytest.raises(Malformed, match=cause):
        read("leaders", content)


PIECES = [*HEADS, *ROSTER[1], *'\n\t,;|"<>()/-01', "<td>", "<table>", "<![", "Status", "Size", "Hulks", "99999", "  "]
SCRAPS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join)


@pytest.mark.parametrize("kind", kinds())
@given(st.binary(), SCRAPS, st.lists(SCRAPS.map(lambda text: text[:12]), min_size=1, max_size=5))
def test_no_file_makes_a_reader_crash(kind, content, text, cells):
    heads = kind_named(kind).example.split(", ")
    for each in (content, text, separated([heads, cells]), "\n".join([*heads, *cells])):
        with suppress(Malformed):
            reading = read(kind, each)
            assert reading.rows or reading.faults


def test_the_commands_print_json_and_need_no_database(tmp_path, capsys):
    (file := tmp_path / "ours.csv").write_bytes(SAVED["cp1252"])
    call_command("read-table", "leaders", file)
    assert [tuple(row.values())[:5] for row in json.loads(capsys.readouterr().out)] == MEANT
    call_command("read-forces", "21i, 6c, 3 corps")
    assert json.loads(capsys.readouterr().out) == {"infantry": 21, "cavalry": 6, "corps": 3}

    file.write_text(CLEAN + "Naboo,Ney,241C,1801,", "utf-8")
    with pytest.raises(CommandError, match="Row 5: “Naboo”"):
        call_command("read-table", "leaders", file)
    call_command("read-table", "leaders", file, "--power=Naboo")
    with pytest.raises(CommandError, match="4x"):
        call_command("read-forces", "12i, 4x")
