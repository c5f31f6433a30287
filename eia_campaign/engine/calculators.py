"""A table aid that needs no campaign. Declaring one gives it a page and a route."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, ClassVar

from eia_campaign.engine.commands import Request
from eia_campaign.engine.turn import Why

CALCULATORS: dict[str, type["Calculator"]] = {}


@dataclass(frozen=True)
class Worked:
    values: Mapping[str, int | Decimal | str | bool | None]
    lines: list[Why]


class Calculator(Request):
    slug: ClassVar[str]
    label: ClassVar[str]
    companion: ClassVar[str] = ""
    """The companion game whose rules it uses, all of them in force. If this is empty, it uses those of `layers`."""
    layers: ClassVar[tuple[str, ...]] = ("1796", "nebo")
    options: ClassVar[tuple[tuple[str, bool], ...]] = ()

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        CALCULATORS[cls.slug] = cls

    def work(self, position: Any) -> Worked:
        raise NotImplementedError
