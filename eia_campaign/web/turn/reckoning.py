"""What the rows come to as they stand: each in words, what would be refused, and the cost and the risk."""

from eia_campaign.engine.refusals import Refusal
from eia_campaign.engine.words import signed
from eia_campaign.rules.base.orders.feeding import Outlook, Proposal, feeding_of, outlook
from eia_campaign.rules.base.orders.marching import rehearse
from eia_campaign.rules.base.orders.rows import SAFE, March
from eia_campaign.rules.base.orders.warnings import warnings_for
from eia_campaign.rules.base.orders.wording import depot_told, ride_told, rows_told
from eia_campaign.web.turn.food import FoodField, forage_told
from eia_campaign.web.turn.form import TurnForm
from eia_campaign.web.turn.rows import Row

NEEDS_A_NUMBER = "Choose how it is fed. The record has no forage value for that place."


class Reckoning:
    """It gives each row its words and its refusal. Templates know it as `reckoning`."""

    def __init__(self, form: TurnForm, *, was_refused: bool = False) -> None:
        desk = form.desk
        self.form = form
        self.desk = desk
        self.order = form.order
        self.outlook: Outlook | None = None
        self.hindrance = ""
        try:
            self.outlook = outlook(desk.position, desk.power, self.order)
        except Refusal as refusal:
            self.hindrance = refusal.message
        self.proposals = self.outlook.proposals if self.outlook else {}
        refusals = rehearse(desk.position, desk.power, self.order)
        self.refusals = {key: refusal.message for key, refusal in refusals.items()}
        if was_refused and self.outlook:  # until then, a row that has not been come to is no fault
            self.refusals = dict.fromkeys(self.outlook.unknown, NEEDS_A_NUMBER) | self.refusals
        self.warnings = warnings_for(desk.position, desk.power, self.order)
        self.proposed = {row.key: self._proposed(row) for row in form.rows}
        for row in form.rows:
            self._annotate(row)

    def _proposed(self, row: Row) -> str:
        """Answers how a corps is fed if its player chooses nothing."""
        if not row.march:
            return forage_told(None) if row.errors else "Not fed"
        left_alone = row.march.model_copy(update={"feeding": None})
        if feeding_of(self.desk.position, left_alone, row.piece) == "none":
            return "Not fed"
        proposal = self.proposals.get(row.key)
        is_own_choice = row.march.feeding and row.march.area_value is not None
        return forage_told(proposal.number if proposal and not is_own_choice else None)

    def _annotate(self, row: Row) -> None:
        row.refusal = self.refusals.get(row.key, "")
        row.warnings = self.warnings.get(row.key, [])
        food = row.fields.get("food")
        if isinstance(food, FoodField):
            food.propose(self.proposed[row.key])
        march = row.march
        if march and self.outlook and not _only_eats(march):
            row.told = rows_told(self.desk.position, [march], self.proposals)
        proposal = self.proposals.get(row.key)
        if march and proposal and march.forage is None and (row.told or march.feeding):
            forages = feeding_of(self.desk.position, march, row.piece) == "forage"
            row.told = f"{row.told} {_worked_out(proposal) if forages else ''}".strip()

    @property
    def depots_told(self) -> list[str]:
        lifted = [depot_told(place, placed=False) for place in self.order.lift_depots]
        return lifted + [depot_told(place, placed=True) for place in self.order.place_depots]

    @property
    def depot_faults(self) -> list[str]:
        places = dict.fromkeys([*self.order.place_depots, *self.order.lift_depots])
        return self.form.depots.faults + [f"{each}: {self.refusals[each]}" for each in places if each in self.refusals]

    @property
    def rides_told(self) -> list[str]:
        return [ride_told(self.desk.position, ride) for ride in self.order.rides]

    @property
    def ride_faults(self) -> list[str]:
        return self.form.rides.faults + [self.refusals[key] for key in self.desk.leaders if key in self.refusals]

    @property
    def faulty_rows(self) -> list[Row]:
        return [row for row in self.form.rows if row.faults]

    @property
    def left_behind(self) -> list[str]:
        """Lists the leaders whose corps all march off without them."""
        desk = self.desk
        leaving = {row.piece for row in self.order.rows if row.to}
        going = {key for row in self.order.rows for key in row.leaders} | {ride.leader for ride in self.order.rides}
        names = []
        for key, name in desk.leaders.items():
            beside = desk.movers_at(desk.post_of(key)) if desk.post_of(key) else []
            corps = {each for each in beside if desk.sheet[each].kind == "corps"}
            if key not in going and corps and corps <= leaving:
                names.append(name)
        return names

    @property
    def rolling(self) -> list[str]:
        """Lists the corps that roll to forage, in the order of their dice."""
        names = []
        for row in self.order.rows:
            piece = self.desk.sheet[row.piece]
            proposal = self.proposals.get(row.piece)
            if proposal and feeding_of(self.desk.position, row, piece) == "forage":
                number = proposal.number if row.forage is None else row.forage
                if number is not None and number < SAFE:
                    names.append(piece.placed)
        return names

    @property
    def expected_loss(self) -> str:
        return f"{float(self.outlook.expected_loss):.1f}" if self.outlook else ""


def _only_eats(march: March) -> bool:
    """Tells whether a row's own line says all that it does."""
    return march.model_dump(exclude_defaults=True).keys() <= {
        "piece",
        "feeding",
        "forage",
        "area_value",
        "depot_distance",
    }


def _worked_out(proposal: Proposal) -> str:
    """Shows how a forage number follows from the area's value."""
    modifiers = ", ".join(f"{signed(points)} {cause}" for cause, points in proposal.modifiers)
    on_the_die = f" On the die: {modifiers}." if modifiers else ""
    if proposal.provisional and modifiers:
        on_the_die += " That rests on an estimate."
    if proposal.value is None:
        return on_the_die.strip()
    source = "" if proposal.printed else ", going by an earlier order"
    return f"{forage_told(proposal.number)}: the area's value is {proposal.value}{source}.{on_the_die}"
