from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from moderation.accounts import actions
from moderation.accounts.access import Request, allow, public
from moderation.accounts.audit_titles import ACTIONS
from moderation.accounts.forms import FirstAdminForm, NewPersonForm, PersonForm, SettingsForm
from moderation.accounts.language import language_for
from moderation.accounts.models import AuditEntry, Role, User
from moderation.accounts.paging import page_of
from moderation.accounts.refusals import Refusal


@public
def join(request: HttpRequest, token: str) -> HttpResponse:
    invitation = actions.find_invitation(token)
    data = request.POST or None
    form = SetPasswordForm(invitation.user, data) if invitation.user else FirstAdminForm(data)
    if form.is_valid():
        user = form.save(commit=False)
        actions.accept_invitation(invitation, user)
        login(request, user)
        return redirect("home")
    return render(request, "accounts/join.html", {"form": form, "invited": invitation.user})


@allow(Role.ANNOTATOR)
def own_settings(request: Request) -> HttpResponse:
    form = SettingsForm(request.POST or None, instance=request.user)
    if form.is_valid():
        actions.change_settings(request.user, **form.cleaned_data)
        with translation.override(language_for(request)):
            messages.success(request, _("Your settings are saved."))
        return redirect("accounts:settings")
    return render(request, "accounts/settings.html", {"form": form})


@allow(Role.ANNOTATOR)
def own_password(request: Request) -> HttpResponse:
    form = PasswordChangeForm(request.user, request.POST or None)
    if form.is_valid():
        actions.change_password(request.user, form.cleaned_data["new_password1"])
        update_session_auth_hash(request, request.user)
        messages.success(request, _("Your password is changed."))
        return redirect("accounts:settings")
    return render(request, "accounts/password.html", {"form": form})


@allow(Role.ADMIN)
def people(request: Request) -> HttpResponse:
    form = NewPersonForm(request.POST or None)
    if form.is_valid():
        username = form.cleaned_data["username"]
        path = actions.add_person(request.user, username, Role(form.cleaned_data["role"]))
        return show_invitation(request, username, path)
    context = {"form": form, "people": User.objects.order_by("-is_active", "username"), "roles": list(Role)}
    return render(request, "accounts/people.html", context)


@allow(Role.ADMIN)
@require_POST
def change_person(request: Request, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    form = PersonForm(request.POST)
    if not form.is_valid():
        raise Refusal(_("Choose one of the listed roles."))
    actions.change_person(request.user, person, Role(form.instance.role), form.instance.is_active)
    messages.success(request, _("%(name)s is saved.") % {"name": person})
    return redirect("accounts:people")


@allow(Role.ADMIN)
@require_POST
def reset_password(request: Request, pk: int) -> HttpResponse:
    person = get_object_or_404(User, pk=pk)
    return show_invitation(request, person.username, actions.reset_password(request.user, person))


def show_invitation(request: Request, username: str, path: str) -> HttpResponse:
    link = settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
    return render(request, "accounts/invitation.html", {"username": username, "link": link})


@allow(Role.ADMIN)
def audit_log(request: Request) -> HttpResponse:
    entries = AuditEntry.objects.select_related("actor").order_by("-pk")
    if name := request.GET.get("action"):
        entries = entries.filter(action=name)
    if person := request.GET.get("person"):
        entries = entries.filter(actor__username=person)
    context = {
        "page": page_of(request, entries),
        "people": User.objects.order_by("username"),
        "actions": sorted(ACTIONS.items(), key=lambda action: str(action[1])),
    }
    return render(request, "accounts/audit_log.html", context)
