"""Every roll, checked against its secret, and each power's luck."""

from collections.abc import Mapping

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.urls import path
from django.utils.http import content_disposition_header

from eia_campaign.ledger.dice.record import DiceRecord, PowerLuck, Verdict, dice_record
from eia_campaign.web.shared.page import Page, record_page

ROLLS_A_PAGE = 100
# The words for each verdict, and the style of its tag.
VERDICTS: dict[Verdict, tuple[str, str]] = {
    "confirmed": ("confirmed", "printed"),
    "wrong": ("wrong", "unknown"),
    "waiting": ("to be checked when the month closes", "provisional"),
    "unchecked": ("unchecked: the secret is not on this site", "provisional"),
    "early": ("made before checking began", ""),
    "table": ("typed in from the table", ""),
}
ROLLERS = {"server": "Rolled by the server", "table": "Typed in from the table"}


@record_page
def dice(page: Page) -> HttpResponse:
    record = dice_record(page.member)
    names = page.member.game.power_names
    rolls = [
        (batch, roll, names.get(roll.power, ""), *VERDICTS[roll.verdict])
        for batch in reversed(record.batches)
        for roll in reversed(batch.rolls)
    ]
    verdicts = record.verdicts
    context = {
        "faults": list(record.faults()),
        "confirmed": verdicts["confirmed"],
        "tally": [(verdicts[verdict], words) for verdict, (words, _) in VERDICTS.items() if verdicts[verdict]],
        "live": next((batch for batch in record.batches if batch.hash and not batch.retired_in), None),
        "luck": _luck_tables(record, names),
        "rolls": Paginator(rolls, ROLLS_A_PAGE).get_page(page.request.GET.get("page")),
    }
    return page.render("shared/dice.html", context)


def _luck_tables(record: DiceRecord, names: Mapping[str, str]) -> list[tuple[str, list[tuple[str, PowerLuck]]]]:
    """Lists each power's luck under a heading for the server's dice, and under another for the table's."""
    tables = []
    for by, heading in ROLLERS.items():
        rows = [(names.get(each.power, "No one power"), each) for each in record.luck if each.by == by]
        if rows:
            tables.append((heading, rows))
    return tables


@record_page
def download(page: Page) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, "dice.json") or ""}
    return HttpResponse(dice_record(page.member).model_dump_json(indent=1), "application/json", headers=headers)


urlpatterns = [
    path("dice/", dice, name="dice"),
    path("dice/download/", download, name="dice_download"),
]
