"""The kinds of value that the record holds: frozen records, exact amounts and people's words."""

import json
import re
from decimal import ROUND_FLOOR, Decimal
from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    StringConstraints,
    WithJsonSchema,
)

LARGEST_SUM = 100_000
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


class Record(BaseModel):
    """Frozen data that is stored for ever, so a field that is added later needs a default."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)  # or each start would build them all


def canonical(document: object) -> bytes:
    """The same bytes for the same JSON document, whichever database held it."""
    return json.dumps(document, sort_keys=True, separators=(",", ":"), allow_nan=False).encode()


def round_half_up(amount: Decimal) -> int:
    return int((amount + Decimal("0.5")).to_integral_value(ROUND_FLOOR))


def _exact(number: object) -> Decimal:
    if isinstance(number, bool) or not isinstance(number, int | float | Decimal):
        raise ValueError("This must be a number.")
    return Decimal(str(number))


def json_number(amount: Decimal) -> int | float:
    # Halves and tenths survive the trip: a float prints as the shortest text that reads back the same.
    return int(amount) if amount == amount.to_integral_value() else float(amount)


def _in_halves(amount: Decimal) -> Decimal:
    if amount.copy_abs() > LARGEST_SUM:
        raise ValueError(f"A sum of money can be at most ${LARGEST_SUM:,}.")
    if amount != round(amount, 1) or amount * 2 % 1:
        raise ValueError("Money comes in whole or half dollars, such as 3 or 3.5.")
    return amount


def _printable(text: str) -> str:
    text = text.replace("\r\n", "\n")
    if CONTROL_CHARACTERS.search(text):
        raise ValueError("This holds a control character. Use ordinary text.")
    return text


Amount = Annotated[
    Decimal,
    BeforeValidator(_exact),
    PlainSerializer(json_number, when_used="json"),
    WithJsonSchema({"type": "number"}),
]
Money = Annotated[Amount, AfterValidator(_in_halves)]
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=150), AfterValidator(_printable)
]
Sentence = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500), AfterValidator(_printable)
]
Prose = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=10_000), AfterValidator(_printable)
]
