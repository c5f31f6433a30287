"""A turn's draft as the panel beside the board lists it. Templates know it as `orders`."""

from functools import cached_property
from typing import NamedTuple

from eia_campaign.rules.base.geography.whereabouts import pieces_at
from eia_campaign.rules.base.orders.wording import ride_told
from eia_campaign.rules.empires.places.place import Place
from eia_campaign.web.board.hands.draft import BoardDraft
from eia_campaign.web.turn.boxes import as_data
from eia_campaign.web.turn.food import NOT_FED, FoodField
from eia_campaign.web.turn.form import TurnForm
from eia_campaign.web.turn.reckoning import Reckoning
from eia_campaign.web.turn.rows import Row
from eia_campaign.web.turn.sieges import sieges_of


class RideListed(NamedTuple):
    leader: str
    told: str


class Orders:
    def __init__(self, draft: BoardDraft, at: Place | None) -> None:
        self.draft = draft
        self.desk = draft.desk
        self.at = at
        self.place = draft.places.written(at) if at else ""
        self.form = TurnForm(self.desk, as_data(draft.typed))
        self.reckoning = Reckoning(self.form)

    @cached_property
    def here(self) -> list[Row]:
        """Lists the pieces that start, stop or end at the place in hand."""
        return [row for row in self.form.rows if any(map(self._is_here, self.draft.path_of(row.key)))]

    def _is_here(self, place: str) -> bool:
        return bool(self.place) and self.draft.places.same_area(place, self.place)

    @property
    def given(self) -> list[Row]:
        return [row for row in self.form.rows if row not in self.here and (row.told or row.faults)]

    @property
    def staying(self) -> list[Row]:
        """Lists the corps that stay, and whose feeding has been chosen or must be."""
        listed = [*self.here, *self.given]
        rest = (row for row in self.form.rows if row not in listed and "food" in row.fields)
        return [row for row in rest if row["food"].value() or row.key in self.unfed]

    @property
    def unfed(self) -> list[str]:
        outlook = self.reckoning.outlook
        return list(outlook.unknown) if outlook else []

    @property
    def ways_to_feed(self) -> list[tuple[str, list[tuple[str, str]]]]:
        """Lists the choices that can be made for several corps at once. An area's value is that area's alone."""
        groups = [(title, choices) for title, choices in FoodField("").offered if not choices[0][0].startswith("area")]
        return [*groups, ("Or", [(NOT_FED, "Not fed")])]

    @property
    def rides(self) -> list[RideListed]:
        return [RideListed(ride.leader, ride_told(self.desk.position, ride)) for ride in self.reckoning.order.rides]

    @property
    def is_at_a_town(self) -> bool:
        return bool(self.draft.places.town_at(self.place))

    @property
    def has_a_garrison_here(self) -> bool:
        return bool(pieces_at(self.desk.position, self.desk.power, self.place, ["garrison"]))

    @property
    def has_a_depot_here(self) -> bool:
        return bool(self.draft.depots_standing(self.place))

    @property
    def untried_walls(self) -> list[str]:
        sieges = sieges_of(self.desk.position, self.desk.power) if self.desk.phase == "land" else []
        return [each.siege.place for each in sieges if each.is_untried]
