"""The list of posts, and each post's own page."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.accounts.paging import page_from
from moderation.accounts.refusals import Conflict
from moderation.annotation.blindness import note_seen
from moderation.posts.policy import current_policy
from moderation.review import decisions, undo
from moderation.review.appeals.judges import barred_posts
from moderation.review.evidence import evidence_for
from moderation.review.excerpts import excerpts, listed_posts
from moderation.review.filters import PostFilter
from moderation.review.forms import read_choice, read_seen
from moderation.review.history import history_of
from moderation.review.models import Decision
from moderation.review.reasons.statements import statement_of
from moderation.review.removals import removals_of
from moderation.review.views.queue import DECISION_CHOICES


@allow(Role.MODERATOR)
def post_list(request: Request) -> HttpResponse:
    policy = current_policy()
    filters = PostFilter(request.GET, policy)
    page = page_from(request, lambda start, stop: listed_posts(filters.first_ids(stop)[start:]))
    note_seen(request.user, [post.pk for post in page.rows])
    context = {"policy": policy, "filters": filters, "page": page, "rows": excerpts(page.rows)}
    return render(request, "review/list.html", context)


@allow(Role.MODERATOR)
def post_page(request: Request, pk: int) -> HttpResponse:
    policy = current_policy()
    evidence = evidence_for(pk, policy)
    post = evidence.post
    note_seen(request.user, [pk])
    context: dict[str, object] = {
        "policy": policy,
        "post": post,
        "evidence": evidence,
        "barred": evidence.appeal and pk in barred_posts(request.user),
        "history": history_of(post),
        "last": Decision.objects.filter(revision=post.revision).standing().order_by("pk").last(),
        **DECISION_CHOICES,
    }
    if (removal := removals_of([post]).get(pk)) and removal.revision_id == post.revision_id:
        final = removal.kind == Decision.Kind.APPEAL
        context["statement"] = statement_of(removal, post, policy)
        context["can_appeal"] = not (final or evidence.appeal or post.erased_at)
    return render(request, "review/post.html", context)


@allow(Role.MODERATOR)
@require_POST
def decide(request: Request) -> HttpResponse:
    post_id, version = read_seen(request.POST).popitem()
    try:
        decisions.decide(request.user, post_id, version, read_choice(request.POST), current_policy())
        messages.success(request, _("Your decision is saved."))
    except Conflict as conflict:
        messages.warning(request, str(conflict))
    return redirect("review:post", post_id)


@allow(Role.MODERATOR)
@require_POST
def undo_decision(request: Request, pk: int) -> HttpResponse:
    decision = get_object_or_404(Decision, pk=pk)
    undo.undo(request.user, decision)
    messages.success(request, _("Undone. The post is as it was before."))
    return redirect("review:post", decision.post_id)
