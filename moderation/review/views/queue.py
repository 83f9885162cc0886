"""The review screen. Its requests carry the filters in their query string."""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.accounts.refusals import Conflict
from moderation.annotation.blindness import note_seen
from moderation.posts.models import Label, Outcome, Policy, Post
from moderation.posts.policy import current_policy
from moderation.review import decisions, queue, undo
from moderation.review.appeals.judges import barred_posts
from moderation.review.evidence import evidence_for
from moderation.review.filters import PostFilter
from moderation.review.forms import read_choice, read_seen
from moderation.review.models import Decision, Skip
from moderation.review.similar import count_copies

DECISION_CHOICES = {"targets": Label.Target.choices, "reasons": Decision.Reason.choices}


def next_post(request: Request, policy: Policy, **news: object) -> HttpResponse:
    # The desk by itself shows only the filters that are in use.
    filters = PostFilter(request.GET, policy) if request.GET or not request.htmx else None
    barred = barred_posts(request.user)
    conditions = (filters.conditions() if filters else []) + queue.leaving_out(barred)
    with transaction.atomic():
        if post_id := queue.claim_next(request.user, conditions, policy):
            note_seen(request.user, [post_id])
    waiting, more_waiting = queue.count_waiting(conditions)
    context = {
        "policy": policy,
        "filters": filters,
        "waiting": waiting,
        "more_waiting": more_waiting,
        "for_others": len(barred),
        "last": news.get("decided") or undo.last_decision(request.user),
        **DECISION_CHOICES,
        **news,
    }
    if post_id:
        evidence = evidence_for(post_id, policy)
        context |= {"evidence": evidence, "post": evidence.post}
        context["copies"] = 0 if evidence.appeal else count_copies(evidence.post)
    else:
        context |= {
            "skipped": Skip.objects.filter(moderator=request.user, post__queue_at__isnull=False).count(),
            "pending": queue.limited_count(Post.objects.filter(outcome=Outcome.PENDING, erased_at=None)),
        }
    return render(request, "review/desk.html" if request.htmx else "review/queue.html", context)


@allow(Role.MODERATOR)
def show(request: Request) -> HttpResponse:
    return next_post(request, current_policy())


@allow(Role.MODERATOR)
@require_POST
def decide(request: Request) -> HttpResponse:
    policy = current_policy()
    post_id, version = read_seen(request.POST).popitem()
    try:
        decision = decisions.decide(request.user, post_id, version, read_choice(request.POST), policy)
    except Conflict as conflict:
        return next_post(request, policy, warning=conflict)
    return next_post(request, policy, decided=decision)


@allow(Role.MODERATOR)
@require_POST
def skip(request: Request, pk: int) -> HttpResponse:
    queue.skip(request.user, pk)
    return next_post(request, current_policy(), notice=_("Skipped. The post stays in the queue for others."))


@allow(Role.MODERATOR)
@require_POST
def show_skipped(request: Request) -> HttpResponse:
    queue.forget_skips(request.user)
    return next_post(request, current_policy())


@allow(Role.MODERATOR)
@require_POST
def undo_decision(request: Request, pk: int) -> HttpResponse:
    undo.undo(request.user, get_object_or_404(Decision, pk=pk))
    return next_post(request, current_policy(), notice=_("Undone. The post is as it was before."))
