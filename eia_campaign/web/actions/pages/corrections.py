"""A rewind or a reversal shows the entry that it is about."""

from eia_campaign.engine.entries import LogEntry
from eia_campaign.engine.refusals import NotFound
from eia_campaign.ledger.commands.corrections import Reverse, Rewind
from eia_campaign.web.actions.action_form import ActionForm
from eia_campaign.web.actions.page import ActionPage, page_of
from eia_campaign.web.shared.page import whole_number
from eia_campaign.web.shared.views.log import seq_before


class CorrectionPage(ActionPage):
    template = "actions/correction.html"

    def entry(self, seq: object) -> LogEntry | None:
        number = whole_number(seq)
        try:
            return self.page.member.entry(number) if number else None
        except NotFound:
            return None


@page_of(Rewind)
class RewindPage(CorrectionPage):
    def context(self, form: ActionForm) -> dict[str, object]:
        return {"subject": self.entry(form["to_seq"].value())}


@page_of(Reverse)
class ReversePage(CorrectionPage):
    def context(self, form: ActionForm) -> dict[str, object]:
        subject = self.entry(form["seq"].value())
        return {"subject": subject, "before_subject": subject and seq_before(self.page.member, subject)}
