"""Django's forms for accounts and passwords, in this site's words."""

from typing import Any

from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm, UserCreationForm
from django.forms import Field

from eia_campaign.accounts.models import User


class NewAccountForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username"]
        labels = {"username": "Your name"}
        help_texts = {"username": "The others will see it. Letters and digits, with no spaces."}
        error_messages = {"username": {"invalid": "Leave out spaces and marks. A hyphen or a full stop will do."}}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        _reword_passwords(self.fields["password1"], self.fields["password2"])


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That name and password do not go together. Capitals matter in the password."
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["username"].label = "Your name"


class NewPasswordForm(SetPasswordForm):  # type: ignore[type-arg]  # generic only in the stubs
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        _reword_passwords(self.fields["new_password1"], self.fields["new_password2"])


class ChangePasswordForm(NewPasswordForm, PasswordChangeForm):
    """Sets a new password, and asks for the old one too."""


def _reword_passwords(first: Field, again: Field) -> None:
    first.help_text = "At least 8 characters, and not a common one."
    again.label = "The password again"
    again.help_text = ""
