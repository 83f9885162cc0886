"""The download banner, and the page where an admin names a language's model."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.jobs.models import Job
from moderation.scoring import tasks


class NamedModelForm(forms.Form):
    source = forms.CharField(
        label=_("Model"),
        max_length=500,
        help_text=_("A hub name such as unitary/toxic-bert, or a folder that every worker can read."),
    )
    language = forms.RegexField(
        r"^[A-Za-z]{2,3}$",
        label=_("Language"),
        strip=True,
        help_text=_("A code such as en, de or fr."),
        error_messages={"invalid": _("Give a language code such as en, de or fr.")},
    )
    offensive_labels = forms.CharField(
        label=_("Labels that mean offensive"),
        required=False,
        help_text=_("Separated by commas. Needed only where their names do not say so, as with LABEL_1."),
    )

    def clean_language(self) -> str:
        return self.cleaned_data["language"].lower()

    def clean_offensive_labels(self) -> list[str]:
        return [label.strip() for label in self.cleaned_data["offensive_labels"].split(",") if label.strip()]


@allow(Role.ANNOTATOR)
def banner(request: Request) -> HttpResponse:
    return render(request, "scoring/banner.html")


@allow(Role.ADMIN)
def name_model(request: Request, job_id: int | None = None) -> HttpResponse:
    form = NamedModelForm(request.POST or None)
    if form.is_valid():
        return redirect("scoring:name_model", tasks.name_model.enqueue(request.user, **form.cleaned_data).pk)
    job = get_object_or_404(Job, pk=job_id, task=tasks.name_model.name) if job_id else None
    if job and job.status == Job.Status.FAILED:
        form.initial = job.arguments | {"offensive_labels": ", ".join(job.arguments["offensive_labels"])}
    return render(request, "scoring/name_model.html", {"form": form, "job": job})
