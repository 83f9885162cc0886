from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from moderation.accounts.login.codes import use_code
from moderation.accounts.login.throttle import count_attempt
from moderation.accounts.models import User


def code_field() -> forms.CharField:
    attributes = {"inputmode": "numeric", "autocomplete": "one-time-code"}
    return forms.CharField(label=_("Code from the app"), max_length=20, widget=forms.TextInput(attributes))


class LoginForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": _("The username or the password is wrong."),
    }

    def clean(self) -> dict[str, Any]:
        assert self.request is not None
        if self.errors:
            return self.cleaned_data
        attempt = count_attempt(self.request, self.cleaned_data["username"])
        super().clean()
        attempt.delete()
        return self.cleaned_data


class ProofForm(forms.Form):
    """A form in which a known person proves who they are. Guesses count as log-in attempts."""

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(request.POST or None)
        self.request, self.user = request, user

    def require(self, is_right: Callable[[], bool], message: Any) -> None:
        attempt = count_attempt(self.request, self.user.username)
        if not is_right():
            raise forms.ValidationError(message)
        attempt.delete()


class CodeForm(ProofForm):
    code = code_field()
    code.widget.attrs["autofocus"] = True

    def clean_code(self) -> None:
        code = self.cleaned_data["code"]
        self.require(lambda: use_code(self.user, code), _("That code is wrong, or has been used."))


class OwnPasswordForm(ProofForm):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def clean_password(self) -> None:
        password = self.cleaned_data["password"]
        self.require(lambda: self.user.check_password(password), _("That password is wrong."))


class SetUpForm(OwnPasswordForm):
    code = code_field()
