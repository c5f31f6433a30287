from typing import Any

from django.contrib.auth.forms import UserCreationForm

from eia_campaign.accounts.models import User


class NewAccountForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        labels = {"username": "Your name"}
        help_texts = {"username": "The others will see it. Letters and digits, with no spaces."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label = "The password again"
        self.fields["password2"].help_text = ""
