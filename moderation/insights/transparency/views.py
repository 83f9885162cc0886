from datetime import date, timedelta
from typing import Any

from django import forms
from django.db.models import Max
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.files.writers import csv_chunks
from moderation.insights.transparency.figures import Figure, figures_for
from moderation.insights.transparency.tasks import count_transparency_report
from moderation.insights.transparency.titles import SECTIONS, title_of
from moderation.jobs.models import Job
from moderation.posts.models import Post
from moderation.posts.policy import current_policy
from moderation.review.filters import day_field

# A larger site's report is counted by a job, whose result serves for a while.
MOST_POSTS_AT_ONCE = 50_000
FRESH = timedelta(minutes=10)
COLUMNS = ["since", "until", "section", "name", "title", "value", "unit", "low", "high", "cases"]


class PeriodForm(forms.Form):
    since = day_field(_("From"))
    until = day_field(_("Up to"))

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["since"] > self.cleaned_data["until"]:
            raise forms.ValidationError(_("The period must not end before it starts."))


@allow(Role.ADMIN)
def report(request: Request) -> HttpResponse:
    today = timezone.now().date()
    form = PeriodForm({"since": str(today - timedelta(days=29)), "until": str(today), **request.GET.dict()})
    if not form.is_valid():
        return render(request, "transparency/report.html", {"form": form}, status=400)
    since, until = form.cleaned_data["since"], form.cleaned_data["until"]
    job = None
    if (Post.objects.aggregate(pk=Max("pk"))["pk"] or 0) <= MOST_POSTS_AT_ONCE:
        figures = figures_for(since, until)
    else:
        job = job_for(request, since, until)
        figures = [Figure(*row) for row in job.result or []]
    policy = current_policy()
    rows = [{**each._asdict(), "title": title_of(each, policy), **form.cleaned_data} for each in figures]
    if rows and request.GET.get("format") == "csv":
        disposition = content_disposition_header(True, f"transparency-{since}-{until}.csv")
        headers = {"Content-Type": "text/csv; charset=utf-8", "Content-Disposition": disposition}
        return HttpResponse(csv_chunks(COLUMNS, rows), headers=headers)
    return render(
        request, "transparency/report.html", {"form": form, "job": job, "sections": sections_of(rows)}
    )


def job_for(request: Request, since: date, until: date) -> Job:
    arguments: dict[str, Any] = {"since": str(since), "until": str(until)}
    jobs = Job.objects.filter(task=count_transparency_report.name, arguments=arguments)
    recent = jobs.exclude(finished_at__lt=timezone.now() - FRESH).order_by("pk").last()
    return recent or count_transparency_report.enqueue(request.user, **arguments)


def sections_of(rows: list[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    return {
        name: {"title": title, "rows": [row for row in rows if row["section"] == name]}
        for name, title in SECTIONS.items()
        if rows
    }
