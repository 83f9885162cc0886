from datetime import timedelta
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.files.writers import csv_chunks
from moderation.insights.counting import has_more_posts_than, recent_job
from moderation.insights.transparency.figures import Figure, figures_for
from moderation.insights.transparency.tasks import count_transparency_report
from moderation.insights.transparency.titles import SECTIONS, title_of
from moderation.posts.policy import current_policy
from moderation.review.filters import day_field

MOST_POSTS_AT_ONCE = 50_000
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
    if not has_more_posts_than(MOST_POSTS_AT_ONCE):
        figures = figures_for(since, until)
    else:
        job = recent_job(count_transparency_report, request.user, since=str(since), until=str(until))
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


def sections_of(rows: list[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    return {
        name: {"title": title, "rows": [row for row in rows if row["section"] == name]}
        for name, title in SECTIONS.items()
        if rows
    }
