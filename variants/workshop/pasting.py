"""The page that reads a pasted or uploaded table into a draft, after showing what it understood."""

import base64
from dataclasses import dataclass

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from eia_campaign.engine.refusals import NotFound, Refusal, TooLarge
from eia_campaign.hosting.uploads import takes_files
from variants.pasting.readers import example_row, kind_named, preview
from variants.pasting.saving import Paste
from variants.reading.lines import LARGEST_FILE
from variants.workshop.access import own_draft

MOST_SHOWN = 1_000


class PasteForm(forms.Form):
    text = forms.CharField(
        label="Paste the table", required=False, strip=False, widget=forms.Textarea({"rows": 8, "wrap": "off"})
    )
    file = forms.FileField(
        label="Or choose a file", required=False, help_text="xlsx, CSV, TSV, HTML or text, up to 5 MB."
    )
    remove_others = forms.BooleanField(label="Remove the draft's rows that are not in this table", required=False)
    # A browser does not send a chosen file twice, so the page carries it from the preview to the saving.
    kept = forms.CharField(required=False, widget=forms.HiddenInput)
    kept_name = forms.CharField(required=False, widget=forms.HiddenInput)

    def content(self) -> bytes | str:
        """Gives the new file, or else the text, or else the file from before."""
        text = self.cleaned_data["text"]
        file = self.cleaned_data["file"]
        if file and file.size > LARGEST_FILE:
            raise TooLarge("A file can be at most 5 MB.")
        if file:
            self._keep(base64.b64encode(file.read()).decode(), file.name)
            if text.strip():
                raise Refusal("There is both a file and pasted text. Empty the box to use the file.")
        elif text.strip():
            self._keep("", "")
            return str(text)
        if not self.data.get("kept"):
            raise Refusal("Paste a table or choose a file.")
        try:
            return base64.b64decode(self.data["kept"])
        except ValueError:
            raise Refusal("Choose the file again.") from None

    def _keep(self, content: str, name: str) -> None:
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.data["kept"] = content
        self.data["kept_name"] = name


@dataclass(frozen=True)
class Shown:
    action: str
    number: int | None
    called: str
    details: str
    before: str


def _shown(paste: Paste) -> list[Shown]:
    changes = paste.changes
    if len(changes) > MOST_SHOWN:
        # In a table that is too long to show, what would be lost matters most.
        changes = sorted(changes, key=lambda each: each.action in ("add", "same"))[:MOST_SHOWN]
    shown = []
    for change in changes:
        called, details = preview(change.row, paste.names)
        before = ""
        if change.before and change.action == "replace":
            before = ": ".join(preview(change.before, paste.names))
        shown.append(Shown(change.action, change.number, called, details, before))
    return shown


@takes_files(copies=3)
def paste(request: HttpRequest, layer_id: int, table: str) -> HttpResponse:
    try:
        draft = own_draft(request.user, layer_id)
        kind = kind_named(table)
    except NotFound as refusal:
        raise Http404(refusal.message) from None
    form = PasteForm(request.POST or None, request.FILES or None, label_suffix="")
    context: dict[str, object] = {"layer": draft, "kind": kind, "form": form, "example": example_row(kind)}
    status = 200
    if form.is_valid():
        try:
            pasted = Paste(draft, kind, form.content(), remove_others=form.cleaned_data["remove_others"])
            if request.POST.get("save") == pasted.fingerprint and not pasted.reading.faults:
                pasted.save()
                messages.success(request, f"The {table} are saved: {pasted.summary}.")
                return redirect("variants:table", draft.pk, table)
            shown = _shown(pasted)
            context |= {"paste": pasted, "shown": shown, "unshown": len(pasted.changes) - len(shown)}
            context["changed"] = "save" in request.POST
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            status = 413 if isinstance(refusal, TooLarge) else 200
    return render(request, "variants/workshop/paste.html", context, status=status)
