from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django_htmx.http import HttpResponseClientRefresh

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.jobs.models import Job


@allow(Role.ADMIN)
def progress(request: Request, pk: int) -> HttpResponse:
    """Polled by jobs/progress.html; reloads the page around it when the job has finished."""
    job = get_object_or_404(Job, pk=pk)
    return (
        HttpResponseClientRefresh() if job.finished else render(request, "jobs/progress.html", {"job": job})
    )
