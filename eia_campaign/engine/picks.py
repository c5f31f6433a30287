"""Fields that name a power, in any game."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Protocol

from pydantic import Field

from eia_campaign.engine.commands import Choice, Pick


class Seated(Protocol):
    @property
    def power_names(self) -> Mapping[str, str]: ...


def powers(position: Seated) -> Iterator[Choice]:
    return (Choice(key, name, power=key) for key, name in position.power_names.items())


ACTING_POWER = Pick("power", powers, acts=True)
ANY_POWER = Pick("power", powers)

ActingPower = Annotated[str, ACTING_POWER]
AnyPower = Annotated[str, ANY_POWER]
TwoPowers = Annotated[list[str], ACTING_POWER, Field(min_length=2, max_length=2, description="Tick two.")]
