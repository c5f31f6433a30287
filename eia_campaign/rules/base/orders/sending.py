"""The command that carries out a whole turn's orders as one entry."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field, field_validator

from eia_campaign.engine.changes import PRIVATE
from eia_campaign.engine.commands import FROM_LINK, MULTILINE, Command
from eia_campaign.engine.month import Month
from eia_campaign.engine.picks import ActingPower
from eia_campaign.engine.refusals import Forbidden, Impossible, Malformed, Refusal
from eia_campaign.engine.turn import Why
from eia_campaign.engine.values import Name
from eia_campaign.rules.base.forces.limits import FORCES_RULE
from eia_campaign.rules.base.orders.attacks import attack_at_sea
from eia_campaign.rules.base.orders.enclosures import Enclosures
from eia_campaign.rules.base.orders.encounters import after_marching, enter_garrisoned
from eia_campaign.rules.base.orders.marching import Marching
from eia_campaign.rules.base.orders.meals import PURPOSE, Meals
from eia_campaign.rules.base.orders.ordered import mark_as_ordered
from eia_campaign.rules.base.orders.report import remark_on_the_rest, report_order
from eia_campaign.rules.base.orders.rows import Order
from eia_campaign.rules.base.orders.stacks import Stack
from eia_campaign.rules.base.orders.typed.lines import LONGEST_TEXT
from eia_campaign.rules.base.orders.typed.reading import read_orders, read_text
from eia_campaign.rules.base.orders.warnings import remark_on_warnings
from eia_campaign.rules.base.orders.wording import garrison_places, written
from eia_campaign.rules.base.turns.commands import end_turn
from eia_campaign.rules.base.turns.progress import LAND, NAVAL, progress_of
from eia_campaign.rules.empires.records.armies import Piece, sheet_of
from eia_campaign.rules.empires.turn import Turn


def _labelled(message: str, label: str) -> str:
    return message if message.startswith(label) else f"{label}: {message}"


class SendOrders(Enclosures, Order, Command):
    """Move, feed and report everything at once. Write a line for each corps or fleet, as you would in a mail."""

    label = "Send orders"
    kind = "forces"
    for_players = True

    type: Literal["orders.send"] = "orders.send"
    power: Annotated[ActingPower, FROM_LINK]
    text: Annotated[str | None, MULTILINE] = Field(
        None,
        title="Orders",
        description=f"Such as: 1 I corps at Genoa => Turin (F/5). At most {LONGEST_TEXT:,} characters.",
    )
    lose_cheapest: bool = Field(False, title="Take forage losses from the cheapest troops")
    end_turn: bool = Field(False, title="End my turn with these orders")
    month: Annotated[Month | None, FROM_LINK] = Field(None, description="Refuse unless it is this month.")
    phase: Annotated[Name | None, FROM_LINK] = Field(None, description="Refuse unless it is this phase.")

    @field_validator("dice")
    @classmethod
    def _one_die_to_a_name(cls, dice: dict[str, list[int]]) -> dict[str, list[int]]:
        """Spreads several faces under `forage` over the names that the later rolls have."""
        first, *later = dice.get(PURPOSE) or [0]
        if not later:
            return dice
        if any(name.startswith(f"{PURPOSE}-") for name in dice):
            raise ValueError("Give the forage dice all under “forage”, or each under a name of its own.")
        return dice | {PURPOSE: [first]} | {f"{PURPOSE}-{at}": [face] for at, face in enumerate(later, start=2)}

    def reads_secrets(self) -> bool:
        return True

    def run(self, turn: Turn) -> str:
        self._check_time(turn)
        before = sheet_of(turn.state, self.power)
        order, labels = self._order(turn, before)
        self._check_phase(turn, [before[row.piece] for row in order.rows if row.piece in before])
        remark_on_warnings(turn, self.power, order)
        marching = Marching(turn, self.power)
        stacks = marching.carry_out(order)
        if marching.refusals:
            raise self._as_one(marching.refusals, labels)
        mark_as_ordered(turn, self.power, order)
        remark_on_the_rest(turn, self.power, stacks)
        meals = Meals(turn, self.power, order.rows, before)
        meals.prepare()
        attack_at_sea(turn, self.power, stacks)

        meals.roll(lose_cheapest=self.lose_cheapest)  # nothing may be refused from here on
        report_order(turn, self.power, order, stacks, meals.meals)
        self.enclose(turn, self.power)
        self._meet_the_enemy(turn, stacks)
        phase = turn.clock.phase
        orders = f"its {phase} orders" if phase in (NAVAL, LAND) else "its orders"
        if self.end_turn and progress_of(turn) and not self.preview:
            end_turn(turn, self.power)
            return f"{turn.name(self.power)} sends {orders} and ends its turn"
        return f"{turn.name(self.power)} sends {orders}"

    def _check_time(self, turn: Turn) -> None:
        if self.preview:  # orders may be tried before their turn has come
            return
        clock = turn.clock
        if self.month not in (None, clock.month) or self.phase not in (None, clock.phase):
            raise Impossible(f"Those orders are for another turn. It is the {clock.phase} phase of {clock.month.name}.")
        progress = progress_of(turn)
        if self.end_turn and progress and self.power in progress.done:
            raise Impossible(f"{turn.name(self.power)}'s {progress.phase} turn is already over.", field="end_turn")

    def _order(self, turn: Turn, sheet: Mapping[str, Piece]) -> tuple[Order, dict[str, str]]:
        """Answers the order, and the words by which a refusal points to each of its pieces."""
        order: Order = self
        labels = {key: piece.placed for key, piece in sheet.items()}
        if self.text and self.text.strip():
            if not self.is_empty:
                raise Malformed("Give the orders as text or as rows, and not both.", field="text")
            reading = read_text(turn, self.power, self.text)
            if not reading.order:
                # The other lines are tried too, so that all can be mended at once.
                tried = reading if self.override else read_orders(turn, self.power, self.text)
                raise Malformed("\n".join(tried.faults), field="text")
            order = reading.order
            labels = {key: line.named for key, line in reading.sources.items()}
            for line in reading.lines:
                if not line.is_order:
                    turn.note(Why(f"{line.named}: {line.understood}"), topic=PRIVATE, powers=(self.power,))
        if order.is_empty and not (self.end_turn or self.comment or self.files):
            raise Malformed("There is no order in this. To stand still, end the turn.", field="text")
        return order, labels

    def _check_phase(self, turn: Turn, pieces: Sequence[Piece]) -> None:
        progress = progress_of(turn)
        if not progress or turn.sender.is_game_master or (self.preview and not self.phase):
            return
        phase = self.phase or progress.phase
        if phase != NAVAL and any(piece.kind == "fleet" for piece in pieces):
            turn.forbid(f"Fleets move in the naval phase, and it is now the {phase} phase.", FORCES_RULE)
        if phase != LAND and any(piece.kind != "fleet" for piece in pieces):
            turn.forbid(f"Troops move in the land phase, and it is now the {phase} phase.", FORCES_RULE)

    def _as_one(self, refusals: Mapping[str, Refusal], labels: Mapping[str, str]) -> Refusal:
        """Joins the refusals. It is one that the game master can override only if they all are."""
        told = [_labelled(each.message, labels.get(key, "")) for key, each in refusals.items()]
        message = "\n".join(dict.fromkeys(told))
        field = "text" if self.text else "rows"
        worst = next((each for each in refusals.values() if not isinstance(each, Forbidden)), None)
        if not worst:
            return Forbidden(message, rule=next(iter(refusals.values())).rule, field=field)
        if isinstance(worst, Malformed | Impossible):
            return type(worst)(message, rule=worst.rule, field=field)
        return worst

    def _meet_the_enemy(self, turn: Turn, stacks: Sequence[Stack]) -> None:
        ashore = [stack for stack in stacks if stack.kind != "fleet"]
        places = {written(turn, stack.end): False for stack in ashore}
        for stack in ashore:
            found = turn.places.find(stack.end)
            at_the_walls = bool(found and found.kind == "town")
            places[written(turn, stack.end)] |= at_the_walls if stack.lead.besieges is None else stack.lead.besieges
        after_marching(turn, self.power, places, [place for place, besieges in places.items() if not besieges])
        for stack in ashore:
            enter_garrisoned(turn, self.power, garrison_places(turn, stack, left=True))
