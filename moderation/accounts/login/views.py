import time
from typing import Any

import pyotp
import segno
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from moderation.accounts.access import Request, allow, public
from moderation.accounts.login import codes
from moderation.accounts.login.forms import CodeForm, LoginForm, OwnPasswordForm, SetUpForm
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Refusal

SECONDS_FOR_CODE = 300


class PasswordStep(LoginView):
    template_name = "accounts/login.html"
    form_class = LoginForm

    def form_valid(self, form: Any) -> HttpResponse:
        user = form.get_user()
        if not user.totp_secret:
            return super().form_valid(form)
        self.request.session.cycle_key()
        self.request.session["awaits_code"] = [user.pk, time.time(), self.get_success_url()]
        return redirect("accounts:code")


@public
def code_step(request: HttpRequest) -> HttpResponse:
    pk, since, destination = request.session.get("awaits_code", [0, 0, ""])
    user = User.objects.filter(pk=pk, is_active=True).exclude(totp_secret="").first()
    if user is None or time.time() > since + SECONDS_FOR_CODE:
        return redirect("accounts:login")
    form = CodeForm(request, user)
    if form.is_valid():
        del request.session["awaits_code"]
        login(request, user)
        return redirect(destination)
    return render(request, "accounts/code.html", {"form": form})


@allow(Role.ANNOTATOR)
@never_cache
def own_codes(request: Request) -> HttpResponse:
    return turn_off(request) if request.user.totp_secret else turn_on(request)


def turn_on(request: Request) -> HttpResponse:
    secret = request.session.setdefault("new_totp_secret", pyotp.random_base32())
    form = SetUpForm(request, request.user)
    if form.is_valid():
        try:
            codes.turn_on_codes(request.user, secret, form.cleaned_data["code"])
        except Refusal as refusal:
            form.add_error("code", str(refusal))
        else:
            del request.session["new_totp_secret"]
            messages.success(request, _("From now on, logging in needs a code from your app."))
            return redirect("accounts:settings")
    address = pyotp.TOTP(secret, name=request.user.username, issuer="Flagdesk").provisioning_uri()
    picture = segno.make(address).svg_data_uri(scale=5, light="white")
    return render(request, "accounts/codes.html", {"form": form, "secret": secret, "picture": picture})


def turn_off(request: Request) -> HttpResponse:
    form = OwnPasswordForm(request, request.user)
    if form.is_valid():
        codes.turn_off_codes(request.user)
        messages.success(request, _("Logging in no longer needs a code."))
        return redirect("accounts:settings")
    return render(request, "accounts/codes.html", {"form": form})
