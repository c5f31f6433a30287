"""The box in which a letter is written. A refused letter stays in it."""

from typing import Any

from django import forms
from pydantic import TypeAdapter, ValidationError

from eia_campaign.engine.refusals import Malformed, Refusal, TooMany
from eia_campaign.hosting.forms.once import repeat_key
from eia_campaign.hosting.limits import leave_uncounted
from eia_campaign.letters.models import Letter
from eia_campaign.letters.readers import Readers
from eia_campaign.letters.sending import LONGEST, NewLetter, send
from eia_campaign.letters.threads import TABLE, powers_in
from eia_campaign.web.shared.page import Page

GAME_MASTER = "game master"  # as the choice of a writer. No power's key has a space
READERS = TypeAdapter(Readers)


class LetterForm(forms.Form):
    text = forms.CharField(
        label="Your letter",
        widget=forms.Textarea(attrs={"rows": 6, "dir": "auto"}),
        error_messages={"required": "Write something first."},
    )
    readers = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, page: Page, writers: list[str], readers: Readers) -> None:
        names = page.campaign.pinned.power_names
        choices = [(power, names[power]) if power else (GAME_MASTER, "The game master") for power in writers]
        super().__init__(page.request.POST.copy() if page.request.method == "POST" else None, label_suffix="")
        self.page = page
        self.status = 200
        self.initial = {"sender": choices[0][0] if choices else "", "readers": READERS.dump_json(readers).decode()}
        self.fields["sender"] = forms.ChoiceField(
            label="From",
            choices=choices,
            widget=forms.Select if len(choices) > 1 else forms.HiddenInput,
            error_messages={"invalid_choice": "You no longer play the power in whose name you wrote this."},
        )

    def clean_text(self) -> str:
        text: str = self.cleaned_data["text"].replace("\r\n", "\n")
        if len(text) > LONGEST:
            raise forms.ValidationError(f"A letter can have at most {LONGEST:,} characters. This has {len(text):,}.")
        return text

    def clean_readers(self) -> Readers | None:
        told = self.cleaned_data["readers"]
        try:
            return READERS.validate_json(told) if told else None
        except ValidationError:
            raise forms.ValidationError("The form was damaged on its way. Send it again.") from None

    @property
    def hidden_errors(self) -> list[str]:
        return [str(error) for field in self.hidden_fields() for error in field.errors]

    def addressees(self) -> list[str] | str:
        raise NotImplementedError

    def send(self) -> Letter | None:
        """Sends the letter. If that is refused, it answers None, and the form is ready to be sent again."""
        if not self.is_bound:
            return None
        letter = self._send() if self.is_valid() else None
        if not letter:
            # The page that shows the refusal also says who reads the letter now.
            data: Any = self.data
            data["readers"] = self.initial["readers"]
            if self["sender"].is_hidden:
                data["sender"] = self.initial["sender"]
        return letter

    def _send(self) -> Letter | None:
        typed = self.cleaned_data
        request = self.page.request
        sent = {
            "from": None if typed["sender"] == GAME_MASTER else typed["sender"],
            "to": self.addressees(),
            "text": typed["text"],
            "key": repeat_key(request) or None,
        }
        try:
            letter = send(self.page.member, NewLetter.parse(sent), typed["readers"])
        except Refusal as refusal:
            is_in_a_field = isinstance(refusal, Malformed) and refusal.field in self.fields
            self.add_error(refusal.field if is_in_a_field else None, refusal.message)
            self.status = 429 if isinstance(refusal, TooMany) else 200
            return None
        leave_uncounted(request)
        return letter


class ReplyForm(LetterForm):
    def __init__(self, page: Page, writers: list[str], readers: Readers, thread: str) -> None:
        super().__init__(page, writers, readers.within(thread))
        self.thread = thread
        self.fields["text"].widget.attrs |= {"rows": 2, "placeholder": "Your letter"}

    def addressees(self) -> list[str] | str:
        return TABLE if self.thread == TABLE else powers_in(self.thread)


class FirstLetterForm(LetterForm):
    def __init__(self, page: Page, readers: Readers) -> None:
        own = list(page.own_powers)
        super().__init__(page, own, readers)
        names = page.campaign.pinned.power_names
        self.fields["to"] = forms.MultipleChoiceField(
            label="To",
            choices=[(key, name) for key, name in names.items() if [key] != own],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Choose at least one power."},
        )

    def addressees(self) -> list[str] | str:
        return list(self.cleaned_data["to"])
