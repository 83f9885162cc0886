from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.accounts.refusals import Refusal
from moderation.insights.learning.forms import ScheduleForm, TrainingForm
from moderation.scoring.catalogue import activate_model, roll_back_model
from moderation.scoring.learning import actions
from moderation.scoring.models import Activation, ModelVersion


def models_page(language: str) -> HttpResponse:
    return redirect(reverse("learning:models", query={"language": language}))


@allow(Role.ADMIN)
@require_POST
def train(request: Request) -> HttpResponse:
    form = TrainingForm(request.POST)
    if not form.is_valid():
        raise Refusal(_("Choose a language and a kind of model."))
    actions.start_training(request.user, **form.cleaned_data)
    return models_page(form.cleaned_data["language"])


@allow(Role.ADMIN)
@require_POST
def compare(request: Request, pk: int) -> HttpResponse:
    version = get_object_or_404(ModelVersion, pk=pk)
    actions.start_comparison(request.user, version)
    return models_page(version.language)


@allow(Role.ADMIN)
@require_POST
def promote(request: Request, pk: int) -> HttpResponse:
    version = get_object_or_404(ModelVersion, pk=pk)
    activate_model(request.user, version)
    messages.success(request, _("%(model)s now scores new posts.") % {"model": version})
    return models_page(version.language)


@allow(Role.ADMIN)
@require_POST
def roll_back(request: Request, pk: int) -> HttpResponse:
    version = roll_back_model(request.user, get_object_or_404(Activation, pk=pk))
    messages.success(request, _("Rolled back. %(model)s scores new posts again.") % {"model": version})
    return models_page(version.language)


@allow(Role.ADMIN)
@require_POST
def schedule(request: Request) -> HttpResponse:
    form = ScheduleForm(request.POST)
    if not form.is_valid():
        raise Refusal(_("Choose how often to train candidates."))
    actions.set_schedule(request.user, **form.cleaned_data)
    messages.success(request, _("The schedule is saved."))
    return models_page(request.GET.get("language", "")[:8])
