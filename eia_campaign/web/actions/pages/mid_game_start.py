"""Taking in a game under way: correct the position, see every difference, confirm."""

from eia_campaign.rules.base.calendar.mid_game_start import TakeIn
from eia_campaign.web.actions.action_form import ActionForm
from eia_campaign.web.actions.mid_game_form import PositionForm
from eia_campaign.web.actions.page import ActionPage, page_of


@page_of(TakeIn)
class MidGameStartPage(ActionPage):
    template = "actions/mid_game_start.html"

    def form(self) -> PositionForm:
        return PositionForm(self.request.POST or None, self.page.position)

    def context(self, form: ActionForm) -> dict[str, object]:
        due = self.page.position.due()
        return {"asked": [item.why.text for item in due if any(each.command is TakeIn for each in item.answers)]}

    def way_back(self) -> str:
        return self.page.home
