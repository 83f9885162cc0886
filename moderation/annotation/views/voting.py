"""The annotators' screen. Nothing here tells why a post is in a vote, or how the vote stands."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.accounts.refusals import Conflict
from moderation.annotation import voting
from moderation.annotation.blindness import open_to
from moderation.annotation.context import context_of
from moderation.annotation.forms import read_answer
from moderation.annotation.models import Dispute
from moderation.annotation.queue import claim_next
from moderation.posts.models import Label, Policy
from moderation.posts.policy import current_policy

# Counting further would slow every vote on a large assignment.
COUNT_LIMIT = 1000


def next_post(request: Request, policy: Policy, **news: object) -> HttpResponse:
    dispute_id = claim_next(request.user, policy)
    last = voting.last_vote(request.user)
    context = {
        "policy": policy,
        "waiting": open_to(request.user).order_by().values("pk")[:COUNT_LIMIT].count(),
        "count_limit": COUNT_LIMIT,
        "last": last if last and not last.retracted_at else None,
        "draft": last if last and last.retracted_at and last.dispute_id == dispute_id else None,
        "targets": Label.Target.choices,
        **news,
    }
    if dispute_id:
        dispute = Dispute.objects.select_related("post", "revision").get(pk=dispute_id)
        context |= {"dispute": dispute, **context_of(dispute.post)}
    return render(request, "annotation/desk.html" if request.htmx else "annotation/vote.html", context)


@allow(Role.ANNOTATOR)
def show(request: Request) -> HttpResponse:
    return next_post(request, current_policy())


@allow(Role.ANNOTATOR)
@require_POST
def cast(request: Request, pk: int) -> HttpResponse:
    policy = current_policy()
    try:
        vote = voting.cast_vote(request.user, pk, read_answer(request.POST, policy), policy)
    except Conflict as conflict:
        return next_post(request, policy, warning=conflict)
    return next_post(request, policy, voted=vote)


@allow(Role.ANNOTATOR)
@require_POST
def retract(request: Request, pk: int) -> HttpResponse:
    policy = current_policy()
    try:
        voting.retract_vote(request.user, pk, policy)
    except Conflict as conflict:
        return next_post(request, policy, warning=conflict)
    return next_post(request, policy, notice=_("Your last vote is taken back. Vote on this post again."))
