"""An author's name travels only in the body of a request, so that no log or browser history keeps it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from moderation.accounts.access import Request, allow
from moderation.accounts.inputs import valid
from moderation.accounts.models import Role
from moderation.annotation.blindness import note_seen
from moderation.jobs.models import Job
from moderation.posts.models import Post
from moderation.posts.policy import current_policy
from moderation.review.erasure import actions, retention, tasks
from moderation.review.erasure.forms import RetentionForm, SearchForm
from moderation.review.excerpts import excerpts
from moderation.review.models import Appeal

POSTS_SHOWN = 10


def page(request: Request, **context: object) -> HttpResponse:
    policy = current_policy()
    unfinished = Job.objects.exclude(status=Job.Status.DONE).order_by("pk")
    scrub = Job.objects.filter(task=tasks.scrub_database.name).order_by("pk").last()
    context = {
        "policy": policy,
        "search": SearchForm(),
        "period": RetentionForm(initial={"days": policy.retention_days}),
        "jobs": unfinished.filter(task__in=[tasks.erase_remaining_posts.name, tasks.apply_retention.name]),
        "scrub": scrub,
        **context,
    }
    return render(request, "review/erasure/page.html", context)


@allow(Role.ADMIN)
def show(request: Request) -> HttpResponse:
    if "days" not in request.GET:
        return page(request)
    period = RetentionForm(request.GET)
    if not period.is_valid():
        return page(request, period=period)
    days = period.cleaned_data["days"]
    old = retention.older_than(days)
    spared = old.filter(appeals__status=Appeal.Status.OPEN).count()
    waiting = retention.expired(days).filter(queue_at__isnull=False).count()
    preview = {"days": days, "posts": old.count() - spared, "spared": spared, "waiting": waiting}
    return page(request, period=period, preview=preview)


@allow(Role.ADMIN)
@require_POST
@never_cache
def find(request: Request) -> HttpResponse:
    search = SearchForm(request.POST)
    if not search.is_valid():
        return page(request, search=search)
    author, external_id, source = (search.cleaned_data[name] for name in ("author", "post", "source"))
    if author:
        ids = actions.posts_by(author, source)
    else:
        matches = Post.objects.filter(external_id=external_id, erased_at=None)
        ids = list((matches.filter(source=source) if source else matches).values_list("pk", flat=True))
    note_seen(request.user, ids[-POSTS_SHOWN:])
    shown = Post.objects.filter(pk__in=ids[-POSTS_SHOWN:]).select_related("revision", "label").order_by("-pk")
    return page(request, search=search, found=len(ids), rows=excerpts(list(shown)), searched=True)


@allow(Role.ADMIN)
@require_POST
def erase_author(request: Request) -> HttpResponse:
    count = actions.erase_author(request.user, request.POST.get("author", ""), request.POST.get("source", ""))
    message = ngettext(
        "The author and %(count)s post are erased.", "The author and %(count)s posts are erased.", count
    )
    if count > tasks.BATCH_POSTS:
        message = _("The author's %(count)s posts are being erased.")
    messages.success(request, message % {"count": count})
    return redirect("erasure:form")


@allow(Role.ADMIN)
@require_POST
def erase_post(request: Request, pk: int) -> HttpResponse:
    actions.erase_post(request.user, get_object_or_404(Post, pk=pk).pk)
    messages.success(request, _("The post is erased."))
    return redirect("review:post", pk)


@allow(Role.ADMIN)
@require_POST
def set_retention(request: Request) -> HttpResponse:
    days = None if "off" in request.POST else valid(RetentionForm(request.POST))["days"]
    actions.set_retention(request.user, days)
    messages.success(request, _("The retention period is saved."))
    return redirect("erasure:form")
