"""A power's open deals and its promises, in brief. The pages of deals have them in full."""

from pydantic import BaseModel, Field

from eia_campaign.engine.month import Month
from eia_campaign.rules.base.deals.reading import offers_of, promises_of
from eia_campaign.rules.empires.position import Position


class OpenOffer(BaseModel):
    deal: str
    power: str = Field(description="The party that made it.")
    to: tuple[str, ...]
    awaited: tuple[str, ...] = Field(description="The parties that have yet to accept.")
    until: Month = Field(description="It lapses as this month closes.")
    terms: list[str] = Field(description="In words.")


class Pledge(BaseModel):
    """A promise in words, or what is left of a subsidy."""

    promise: str
    deal: str
    power: str = Field(description="The power that has promised.")
    to: str
    due: Month
    is_due: bool
    text: str


def open_offers(position: Position, power: str) -> list[OpenOffer]:
    return [
        OpenOffer(
            deal=deal,
            power=offer.power,
            to=offer.to,
            awaited=offer.awaited,
            until=offer.until,
            terms=[term.told(position) for term in offer.terms],
        )
        for deal, offer in offers_of(position, power).items()
    ]


def pledges(position: Position, power: str) -> list[Pledge]:
    return [
        Pledge(
            promise=key,
            deal=promise.deal,
            power=promise.power,
            to=promise.to,
            due=promise.due,
            is_due=promise.is_due(position),
            text=promise.told(position),
        )
        for key, promise in promises_of(position, power).items()
    ]
