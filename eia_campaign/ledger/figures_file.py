"""The figures that a game master has read from his box, as one file that another can take in."""

from typing import Annotated, Literal

from django.contrib.auth.base_user import AbstractBaseUser
from django.db import transaction
from pydantic import Field, StringConstraints

from eia_campaign.engine.commands import Request
from eia_campaign.engine.refusals import Malformed
from eia_campaign.engine.values import Name
from eia_campaign.hosting.documents import read_json
from eia_campaign.ledger.games import EMPIRES_IN_ARMS
from eia_campaign.ledger.models import RememberedFigure
from eia_campaign.rules.empires.remembered import recalled
from eia_campaign.rules.empires.rulebook import Rulebook
from variants.compiling.estimates import box_figures

FORMAT = "eia-figures"
LARGEST = 500_000  # bytes. Every figure of the box together takes about 40,000.
MOST_FIGURES = 5000

Key = Annotated[str, StringConstraints(pattern=r"^[\w.@/-]{1,80}$")]
Values = Annotated[dict[Key, Name], Field(max_length=MOST_FIGURES)]


class FiguresFile(Request):
    format: Literal["eia-figures"]
    version: Literal[1]
    figures: Values = Field(description="Those of the boxed game, by key.")
    variant_figures: Values = Field({}, description="Those that only a group's own variant has.")


def remembered_by(account: AbstractBaseUser) -> dict[str, str]:
    rows = RememberedFigure.objects.filter(account_id=account.pk, game=EMPIRES_IN_ARMS)
    return dict(rows.order_by("key").values_list("key", "value"))


def remembered_for(account: AbstractBaseUser, rulebook: Rulebook) -> dict[str, str]:
    """Answers the account's remembered figures that these rules leave to the box, and that fit them."""
    fitting = {}
    for key, value in recalled(rulebook, remembered_by(account)).items():
        figure = rulebook.figure[key]
        if figure.from_the_box and figure.accepts(value):
            fitting[key] = figure.read(value)
    return fitting


def _plain_key(key: str) -> str:
    """Drops the campaign's dates from a key. A victory target is remembered with them."""
    return key.partition("@")[0]


def write(account: AbstractBaseUser) -> FiguresFile:
    known = box_figures()
    remembered = remembered_by(account)
    boxed = {
        key: value
        for key, value in remembered.items()
        if _plain_key(key) in known and known[_plain_key(key)].accepts(value)
    }
    others = {key: value for key, value in remembered.items() if key not in boxed}
    return FiguresFile(format="eia-figures", version=1, figures=boxed, variant_figures=others)


def read(content: bytes) -> dict[str, str]:
    if len(content) > LARGEST:
        raise Malformed(f"A figures file has at most {LARGEST:,} bytes, and that one is larger.")
    document = read_json(content, "That file")
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise Malformed("That is not a figures file. Download one from the page “My figures”.")
    if document.get("version") != 1:
        raise Malformed("That figures file is of a version that this site cannot read.", field="version")
    file = FiguresFile.parse(document)
    known = box_figures()
    values = dict(file.variant_figures)
    for key, value in file.figures.items():
        if _plain_key(key) not in known:
            raise Malformed(f"The boxed game has no figure “{key}”.", field="figures")
        values[key] = known[_plain_key(key)].read(value)
    return values


@transaction.atomic
def take_in(account: AbstractBaseUser, content: bytes) -> int:
    """Adds a file's figures to the account's, in place of any with the same key. Answers how many the file holds."""
    values = read(content)
    if len(values.keys() | remembered_by(account).keys()) > MOST_FIGURES:
        raise Malformed(f"An account can keep at most {MOST_FIGURES:,} figures.")
    RememberedFigure.objects.bulk_create(
        [RememberedFigure(account_id=account.pk, game=EMPIRES_IN_ARMS, key=key, value=values[key]) for key in values],
        update_conflicts=True,
        update_fields=["value"],
        unique_fields=["account", "game", "key"],
    )
    return len(values)
