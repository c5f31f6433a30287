"""The turn's page. It is its own preview, so one press gives the orders, or leaves them for a turn to come."""

from functools import cached_property

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect

from eia_campaign.accounts.access import Outsider
from eia_campaign.accounts.requests import SignedInRequest
from eia_campaign.engine.commands import Command, parse_command
from eia_campaign.engine.refusals import Forbidden, Impossible, Malformed, Refusal
from eia_campaign.hosting.forms.newer import tell
from eia_campaign.hosting.forms.once import repeat_key
from eia_campaign.rules.base.orders.enclosures import has_report
from eia_campaign.rules.base.orders.sending import SendOrders
from eia_campaign.rules.base.turns.progress import IN_ORDER, LAND, REINFORCEMENT
from eia_campaign.schedule.drafts import Prepared, discard
from eia_campaign.schedule.going_on import leave_early
from eia_campaign.web.actions.attempts import LONGEST_KEY, Attempt
from eia_campaign.web.actions.page import ActionPage, act_in_empires, page_of
from eia_campaign.web.reports.enclosing import take_enclosures, takes_enclosures
from eia_campaign.web.shared.page import Page
from eia_campaign.web.turn.boxes import RowPlaceBox, as_data
from eia_campaign.web.turn.desk import TurnDesk
from eia_campaign.web.turn.form import TurnForm
from eia_campaign.web.turn.keeping import draft_in, draft_mark, keep, prepared_for, starting_data
from eia_campaign.web.turn.leaving import left_told
from eia_campaign.web.turn.pasting import Pasted, has_unread_text, read_pasted
from eia_campaign.web.turn.reckoning import Reckoning
from eia_campaign.web.turn.sieges import sieges_of

# The buttons that give or leave orders. Any other only checks them.
END = "end"
MOVE = "move"
LEAVE = "leave"
ON_PAPER = ("supply.forage", "supply.depot", "battle.begin", "siege.set")


@page_of(SendOrders)
class TurnPage(ActionPage):
    template = "turn/page.html"

    def __init__(self, page: Page, declared: type[Command]) -> None:
        super().__init__(page, declared)
        self.is_sent = self.request.method == "POST"
        self.desk = TurnDesk(page, self.request.POST if self.is_sent else self.request.GET)
        self.step = self.request.POST.get("step", "")
        self.pasted: Pasted | None = None
        self.attempt = Attempt()

    def respond(self) -> HttpResponse:
        if self.step == "take_back":
            return self._take_back()
        form = self.form()
        if self.is_sent and (done := self._attempt(form)):
            return done
        return self.page.render(self.template, self._context(form))

    def form(self) -> TurnForm:
        data = self._data()
        self.enclosing = take_enclosures(self.page, data.get("comment", ""), data.getlist("files"))
        data.setlist("files", self.enclosing.chosen)
        ends = self.step in (END, LEAVE) or (self.step != MOVE and (self.desk.is_up or self.desk.may_leave))
        return TurnForm(self.desk, data, self.enclosing.fields, ends=ends)

    def _data(self) -> QueryDict:
        if not self.is_sent:
            return starting_data(self.desk, self.prepared)
        data = self.request.POST.copy()
        if "confirms" in data:  # the board sends no boxes, only the mark of the draft that it showed
            return as_data(dict(starting_data(self.desk, self.prepared).lists()) | dict(data.lists()))
        if has_unread_text(data) or (self.step == "read" and data.get("text", "").strip()):
            self.pasted = read_pasted(self.desk, data)
            return self.pasted.data
        return data

    @cached_property
    def prepared(self) -> Prepared:
        return prepared_for(self.desk)

    def _attempt(self, form: TurnForm) -> HttpResponse | None:
        """Does what the button says. Whatever comes of it, the draft is saved first."""
        is_valid = form.is_valid()
        try:
            assert isinstance(form.data, QueryDict)
            keep(self.desk, draft_in(form.data))
            if self.enclosing.errors:
                raise Malformed("Nothing was sent. See to the files first.")
            if is_valid and form.command and not self.pasted and not self._is_stale():
                return self._press(form, form.command)
        except Outsider:
            raise
        except Refusal as refusal:
            self.attempt.refusal = refusal
            if isinstance(refusal, Forbidden) and self.page.viewer.is_game_master:
                form.offer_override()
        return None

    def _is_stale(self) -> bool:
        sent = self.request.POST
        if sent.get("confirms") not in (None, draft_mark(self.prepared.fields)):
            tell(self.request, "Your draft has been changed somewhere else since the board showed it.", [])
            return True
        if sent.get("sheet_seen") == self.desk.mark:
            return False
        if sent.get("month") == str(self.desk.position.month):
            tell(self.request, "Your forces have changed since you opened the page.", [])
        else:
            tell(self.request, f"That page was for another month. It is now {self.desk.position.month.name}.", [])
        return True

    def _press(self, form: TurnForm, command: Command) -> HttpResponse | None:
        if self.step in (END, MOVE):
            return self._give(command)
        if self.step == LEAVE:
            leave_early(self.page.member, self.desk.power, self.desk.phase, command)
            return redirect(self.desk.address)
        if isinstance(command, SendOrders):
            member = self.page.member
            self.attempt.preview = member.preview_ahead(command)
            if self.desk.may_move:
                for wanted in member.rolls_to_type(command.model_copy(update={"preview": True}), self.attempt.preview):
                    form.ask_for(wanted)
        return None

    def _give(self, command: Command) -> HttpResponse:
        key = repeat_key(self.request).replace("\x00", "")[:LONGEST_KEY]
        entry = self.page.member.run(command.model_copy(update={"key": key or None})).entries[0]
        discard(self.page.member, self.desk.power, self.desk.phase)
        if has_report(entry):
            return redirect(self.page.url("players:turn_report", entry.seq))
        messages.success(self.request, f"{entry.title}.")
        return redirect(self.way_back())

    def _take_back(self) -> HttpResponse:
        try:
            if self.request.POST.get("month") != str(self.desk.position.month) or not self.prepared.early:
                raise Impossible("No orders are left for that turn. They may have been carried out already.")
            leave_early(self.page.member, self.desk.power, self.desk.phase, None)
        except Impossible as refusal:
            messages.error(self.request, refusal.message)
        else:
            messages.success(self.request, "Your orders are taken back. The site will wait for you.")
        return redirect(self.desk.address)

    def _context(self, form: TurnForm) -> dict[str, object]:
        page = self.page
        desk = self.desk
        prepared = prepared_for(desk)
        reckoning = Reckoning(form, was_refused=bool(self.attempt.refusal))
        if len(form.dice_fields) == len(reckoning.rolling):
            for field, corps in zip(form.dice_fields, reckoning.rolling, strict=True):
                field.help_text = corps
        sieges = sieges_of(desk.position, desk.power) if desk.phase == LAND else []
        has_form = self.is_sent or desk.may_move or desk.may_leave
        also_due = ["arrival"] if desk.phase == REINFORCEMENT else []
        if not has_form:  # with a form, the sieges have a list of their own
            also_due.append("siege")
        return {
            "desk": desk,
            "standing": page.board.standing[desk.power],
            "form": form,
            "has_form": has_form,
            "attempt": self.attempt,
            "reckoning": reckoning,
            "pasted": self.pasted,
            "enclosing": self.enclosing,
            "prepared": prepared,
            "draft_mark": draft_mark(prepared.fields),
            "left": left_told(desk, parse_command(prepared.early)) if prepared.early else [],
            "sieges": sieges,
            "due": page.board.due_in_a_turn(desk.power, *also_due),
            "on_paper": page.offered(ON_PAPER) if desk.phase == LAND and desk.may_move and desk.sees_the_sheet else [],
            "last_report": self._last_report(),
            "completions": RowPlaceBox(desk.places, "").completions() if desk.sheet else [],
            "phases": IN_ORDER,
            "types_dice": page.member.types_dice and desk.may_move,
            "way_back": self.way_back(),
            "next": desk.address,
        }

    def _last_report(self) -> int | None:
        desk = self.desk
        this_turn = {"period": self.page.campaign.period, "phase": desk.phase, "power": desk.power}
        entries = self.page.member.since(0, type=SendOrders.type_name(), **this_turn)
        return next((entry.seq for entry in reversed(entries) if has_report(entry) and not entry.struck), None)


@takes_enclosures
def turn(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    """Has an address of its own, since the form may bring files."""
    return act_in_empires(request, campaign_id, type=SendOrders.type_name())
