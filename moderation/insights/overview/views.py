from functools import cache
from importlib.metadata import version
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.accounts.refusals import Refusal
from moderation.insights.counting import has_more_posts_than, recent_job
from moderation.insights.overview.figures.everything import figures_of
from moderation.insights.overview.forms import ScopeForm, ThresholdForm
from moderation.insights.overview.tasks import count_insights
from moderation.posts.models import Post
from moderation.posts.policy import change_policy, current_policy
from moderation.review.filters import PostFilter

MOST_POSTS_AT_ONCE = 10_000
MOST_SOURCES = 30


@allow(Role.ADMIN)
def overview(request: Request) -> HttpResponse:
    from moderation.insights.overview.charts.page import page_context  # Loads numpy.

    form, policy = ScopeForm(request.GET.dict()), current_policy()
    context: dict[str, Any] = {"form": form, "policy": policy, "sources": sources()}
    if not form.is_valid():
        return render(request, "insights/overview.html", context, status=400)
    posts = PostFilter(QueryDict(form.query), policy).posts()
    if has_more_posts_than(MOST_POSTS_AT_ONCE):
        job = recent_job(
            count_insights, request.user, query=form.query, name_moderators=policy.name_moderators
        )
        context["job"], figures = job, job.result
    else:
        figures = figures_of(posts, policy) if posts.exists() else None
    if figures:
        context |= page_context(figures, form.query, policy) | {"plotly_version": plotly_version()}
    return render(request, "insights/overview.html", context)


def sources() -> list[str]:
    """One step in the index for each, where DISTINCT would read every post."""
    names, found = Post.objects.order_by("source").values_list("source", flat=True), [""]
    while len(found) <= MOST_SOURCES and (name := names.filter(source__gt=found[-1]).first()):
        found.append(name)
    return found[1:]


@allow(Role.ADMIN)
@require_POST
def save_threshold(request: Request) -> HttpResponse:
    form = ThresholdForm(request.POST, instance=current_policy())
    if "threshold" not in request.POST or not form.is_valid():
        raise Refusal(_("The threshold must be a number from 0 to 1."))
    change_policy(request.user, form.instance)
    messages.success(request, _("The threshold is saved. It applies to posts that are scored from now on."))
    return redirect(f"{reverse('insights:overview')}?{request.GET.urlencode()}")


@cache
def plotly_version() -> str:
    return version("plotly")


@allow(Role.ADMIN)
@gzip_page
@cache_control(private=True, max_age=365 * 24 * 3600, immutable=True)
def plotly_script(request: Request) -> HttpResponse:
    """The page asks for it with the version in the query string, so a browser loads it once."""
    from plotly.offline import get_plotlyjs

    return HttpResponse(get_plotlyjs(), content_type="text/javascript; charset=utf-8")
