from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from moderation.accounts.access import Request, allow
from moderation.accounts.inputs import read_ids
from moderation.accounts.models import Role
from moderation.accounts.refusals import Refusal
from moderation.posts.policy import current_policy
from moderation.review.automatic import actions
from moderation.review.automatic.precision import LATEST_POSTS, LEAST_JUDGED, measure
from moderation.review.models import ApprovedModel

SUGGESTED = 0.95


class ThresholdForm(forms.Form):
    threshold = forms.FloatField(
        label=gettext_lazy("Remove from this score"),
        min_value=0.5,
        max_value=1,
        widget=forms.NumberInput({"step": "any"}),
    )


@allow(Role.ADMIN)
def show(request: Request) -> HttpResponse:
    policy = current_policy()
    form = ThresholdForm({"threshold": request.GET.get("threshold", policy.auto_remove_from or SUGGESTED)})
    measurements = measure(form.cleaned_data["threshold"], policy) if form.is_valid() else []
    context = {
        "policy": policy,
        "form": form,
        "measurements": measurements,
        "possible": any(each.suffices for each in measurements),
        "approved": [each.version for each in ApprovedModel.objects.select_related("version")],
        "least_judged": LEAST_JUDGED,
        "latest_posts": LATEST_POSTS,
    }
    return render(request, "review/automatic/page.html", context)


@allow(Role.ADMIN)
@require_POST
def turn_on(request: Request) -> HttpResponse:
    form = ThresholdForm(request.POST)
    if not form.is_valid():
        raise Refusal(_("The score must be from 0.5 to 1."))
    actions.turn_on(request.user, form.cleaned_data["threshold"], read_ids(request.POST, "version"))
    messages.success(request, _("Saved. It applies to posts that are scored from now on."))
    return redirect("automatic:page")


@allow(Role.ADMIN)
@require_POST
def turn_off(request: Request) -> HttpResponse:
    actions.turn_off(request.user)
    messages.success(request, _("Saved. Every flagged post waits for a moderator again."))
    return redirect("automatic:page")
