"""The forms of the page for the group's own board."""

from django import forms

from eia_campaign.hosting.uploads import MEGABYTE
from eia_campaign.web.board.own.scan import KINDS, LARGEST_FILE, MOST_PIXELS, TOO_HEAVY
from eia_campaign.web.board.own.survey import Survey

Sent = dict[str, str]


class PictureForm(forms.Form):
    picture = forms.FileField(
        label="A scan or photograph of the whole board",
        help_text=(
            f"A {KINDS} of up to {LARGEST_FILE // MEGABYTE} MB and {MOST_PIXELS // 10**6} million pixels, "
            "which is room for 10,000 by 10,000. From a PDF, export the page as a JPEG first."
        ),
        widget=forms.FileInput({"accept": "image/*", "data-largest": LARGEST_FILE, "data-too-large": TOO_HEAVY}),
    )


class UnpinForm(forms.Form):
    picture_id = forms.CharField(widget=forms.HiddenInput)
    place = forms.ChoiceField(error_messages={"required": "Choose a place first."})

    def __init__(self, survey: Survey, data: Sent | None = None, initial: Sent | None = None) -> None:
        suggested = {"place": next(iter(survey.suggested), "")}
        super().__init__(data, initial={**(initial or suggested), "picture_id": survey.id}, label_suffix="")
        self.survey = survey
        choices = [("", "Choose a place"), *((place.id, place.name) for place in survey.places)]
        self.fields["place"].choices = choices  # type: ignore[attr-defined]

    def clean_picture_id(self) -> str:
        if self.cleaned_data["picture_id"] != self.survey.id:
            raise forms.ValidationError("The picture has been replaced since this page was opened. Open it again.")
        return self.survey.id


class PinForm(UnpinForm):
    x = forms.FloatField(label="Pixels from the left", error_messages={"required": "Say how far from the left it is."})
    y = forms.FloatField(label="Pixels from the top", error_messages={"required": "Say how far from the top it is."})
