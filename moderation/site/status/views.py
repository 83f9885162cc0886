from django.conf import settings
from django.contrib import messages
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from moderation.accounts.access import Request, allow, public
from moderation.accounts.models import Role
from moderation.accounts.paging import page_of
from moderation.jobs.models import Job
from moderation.site.schema import schema_age
from moderation.site.status import actions, readings
from moderation.site.status.metrics import SiteMetrics


def plain(text: str, status: int = 200) -> HttpResponse:
    return HttpResponse(text + "\n", content_type="text/plain", status=status)


@public
def ready(request: HttpRequest) -> HttpResponse:
    """Redis plays no part: without it, pages and the API still work, and jobs wait in the database."""
    try:
        if schema_age() == "current":
            return plain("ready")
    except DatabaseError:
        return plain("The database cannot be reached.", 503)
    except CommandError:
        pass
    return plain("The database belongs to another release.", 503)


@public
def metrics(request: HttpRequest) -> HttpResponse:
    token, given = settings.METRICS_TOKEN, request.headers.get("Authorization", "")
    if not (token and constant_time_compare(given, f"Bearer {token}")):
        return plain("Set FLAGDESK_METRICS_TOKEN, and send it as a bearer token.", 403)
    return HttpResponse(generate_latest(SiteMetrics()), content_type=CONTENT_TYPE_LATEST)


@allow(Role.ADMIN)
def page(request: Request) -> HttpResponse:
    context = {
        "queues": readings.queue_readings(),
        "scoring": readings.backlog("scoring_due_at"),
        "review": readings.backlog("queue_at"),
        "set_aside": readings.set_aside().count(),
        "redis": readings.redis_answers(),
        "database": connection.display_name,
        "free_disk": readings.free_disk(),
        "running": Job.objects.filter(status=Job.Status.RUNNING).order_by("pk"),
        "page": page_of(request, Job.objects.filter(status=Job.Status.FAILED).order_by("-pk")),
    }
    return render(request, "status/page.html", context)


@allow(Role.ADMIN)
@require_POST
def retry_job(request: Request, pk: int) -> HttpResponse:
    actions.retry_job(request.user, get_object_or_404(Job, pk=pk))
    messages.success(request, _("The job will run again."))
    return redirect("status:page")


@allow(Role.ADMIN)
@require_POST
def retry_posts(request: Request) -> HttpResponse:
    actions.retry_posts(request.user)
    messages.success(request, _("The posts will be scored again."))
    return redirect("status:page")
