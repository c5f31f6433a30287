import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.driver import Api, account, browser
from tests.variants.reading.files import ROSTER, separated, workbook
from tests.web.forms import Form
from variants.models import Layer, Leader, Power

CLEAN = separated(ROSTER)


@pytest.fixture
def draft(db):
    layer = Layer.objects.create(
        slug="ours", kind="variant", name="Ours", start="1789-01", end="1815-12", owner=account("gm")
    )
    Power.objects.create(layer=layer, key="sweden", name="Sweden", code="Sw", colour="#003399")
    for name in ("Ruchel", "Kalkreuth"):
        Leader.objects.create(layer=layer, key=name.lower(), name=name, power="prussia", ratings="1.1.1", note="Ours")
    return layer


def roster(draft):
    return {row.key: row.ratings for row in Leader.objects.filter(layer=draft)}


def form_of(draft):
    return Form(browser("gm").get(f"/workshop/{draft.pk}/leaders/paste/"))


def save(preview, **values):
    fingerprint = preview.context["paste"].fingerprint
    return Form(preview).send(save=fingerprint, **values)


def test_an_upload_is_shown_first_and_saved_without_being_chosen_again(draft):
    file = SimpleUploadedFile("ours.xlsx", workbook(Ours=[["Our men"], *ROSTER, ["Sw", "Armfelt", "222B", "Aug-97"]]))
    preview = form_of(draft).send(file=file)

    for shown in ("3 rows added and 1 row replaced", "Our men", "Was Ruchel", "Sweden, 2.2.2.B, from Aug 1797"):
        assert shown in preview.text
    assert len(roster(draft)) == 2

    save(preview)
    assert (len(roster(draft)), roster(draft)["ruchel"]) == (5, "2.1.2.C*")
    assert Leader.objects.get(layer=draft, key="ruchel").note == "Ours"


def test_a_fault_saves_nothing_and_keeps_what_was_typed(draft):
    text = CLEAN + "Portugal,<b>Silveira,222B,1801,"
    preview = save(form_of(draft).send(text=text))

    assert "Row 5: “Portugal” is not one of the powers" in preview.text
    assert Form(preview).values["text"] == text
    assert len(roster(draft)) == 2


def test_only_what_was_shown_is_saved(draft):
    again = save(form_of(draft).send(text=CLEAN), remove_others="on")

    assert "1 row removed" in again.text
    assert "kalkreuth" in roster(draft)
    save(again)
    assert set(roster(draft)) == {"mollendorf", "ruchel", "pena"}


def test_a_program_can_preview_and_save_text_or_a_file(draft):
    api = Api("gm")
    path = f"workshop/{draft.pk}/paste/leaders/"

    assert api.send(f"{path}?preview=true", {"text": CLEAN}).json()["actions"] == ["add", "replace", "add"]
    assert api.send(path, {"text": CLEAN + "France,Ney,24,,"}).json()["message"].startswith("Row 5: “24”")
    assert len(roster(draft)) == 2
    assert api.post(f"/api/v1/{path}", workbook(Ours=ROSTER), "application/octet-stream").status_code == 201
    again = api.post(f"/api/v1/{path}", {"file": SimpleUploadedFile("ours.csv", CLEAN.encode("cp1252"))})
    assert again.json()["actions"] == ["same"] * 3


@pytest.mark.parametrize(
    ("table", "row", "shown"),
    [
        ("corps", "Power,Corps,Size\nSweden,I-II,9i-1c", "Sweden, 9i-1c"),
        ("minors", "Minor,Status,Inf\nFinland,Sw Conq,2", "conquered by Sweden, 2 infantry"),
        ("hulks", "Country,Hulks,Port\nMalta,1,Valletta", "1 hulk at Valletta"),
        ("provinces", "Scania (2/1, capital Malmö)", "$2 and 1 manpower, capital Malmö"),
    ],
)
def test_pasting_any_table_twice_adds_its_rows_once(draft, table, row, shown):
    form = Form(browser("gm").get(f"/workshop/{draft.pk}/{table}/paste/"))
    preview = form.send(text=row)
    assert shown in preview.text
    save(preview)

    assert "1 row unchanged" in form.send(text=row).text


def test_only_a_view_that_takes_files_takes_more_than_a_megabyte(draft):
    api = Api("gm")
    megabyte = "\n" + " " * 1024 * 1024

    assert api.send("workshop/read/leaders/", {"text": CLEAN + megabyte * 2}).status_code == 200
    assert api.send("campaigns/", {"name": megabyte * 2}).json()["message"] == "A request can be at most 1 MB."
    for size in (5, 6):
        refused = api.send("workshop/read/leaders/", {"text": megabyte * size})
        assert (refused.status_code, refused.json()["message"]) == (413, "A file can be at most 5 MB.")
