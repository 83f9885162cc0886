"""Bulk decisions: a preview, the decision, and its reversal."""

import random
from collections import Counter

from django.contrib import messages
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import Count, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from moderation.accounts.access import Request, allow
from moderation.accounts.inputs import read_ids
from moderation.accounts.models import Role
from moderation.accounts.paging import page_of
from moderation.accounts.refusals import Refusal
from moderation.annotation.blindness import note_seen
from moderation.posts.models import Outcome, Policy, Post
from moderation.posts.policy import current_policy
from moderation.review import decisions, undo
from moderation.review.excerpts import excerpts, listed_posts
from moderation.review.filters import PostFilter
from moderation.review.forms import read_choice, read_seen
from moderation.review.models import Batch
from moderation.review.similar import similar_posts

MAX_POSTS = 10_000
SAMPLE_SIZE = 12


def check_size(count: int) -> None:
    if not count:
        raise Refusal(_("No posts are selected. Go back and tick some, or widen the filters."))
    if count > MAX_POSTS:
        message = _("A batch holds at most %(limit)s posts. Go back and narrow the filters.")
        raise Refusal(message % {"limit": intcomma(MAX_POSTS)})


def chosen_posts(request: Request, policy: Policy) -> QuerySet[Post]:
    """A post's copies, all that match the filters, or the ticked ones."""
    ids = read_ids(request.GET, "post")
    if "similar" in request.GET and ids:
        ids += similar_posts(get_object_or_404(Post, pk=ids[0]))
    elif "all" in request.GET:
        return PostFilter(request.GET, policy).posts()
    return Post.objects.filter(pk__in=ids)


@allow(Role.MODERATOR)
def preview(request: Request) -> HttpResponse:
    policy = current_policy()
    members = list(
        chosen_posts(request, policy)
        .filter(erased_at=None)
        .values_list("pk", "version", "outcome", "flagged")[: MAX_POSTS + 1]
    )
    check_size(len(members))
    sample = [member[0] for member in random.sample(members, min(SAMPLE_SIZE, len(members)))]
    note_seen(request.user, sample)
    outcomes = Counter(member[2] for member in members)
    context = {
        "policy": policy,
        "count": len(members),
        "flagged": sum(member[3] is True for member in members),
        "unflagged": sum(member[3] is False for member in members),
        "outcomes": [(outcome, outcomes[outcome]) for outcome in Outcome if outcomes[outcome]],
        "seen": " ".join(f"{member[0]}:{member[1]}" for member in members),
        "rows": excerpts(listed_posts(sample)),
    }
    return render(request, "review/batch_preview.html", context)


@allow(Role.MODERATOR)
@require_POST
def decide(request: Request) -> HttpResponse:
    seen = read_seen(request.POST)
    check_size(len(seen))
    count = decisions.decide_batch(
        request.user, seen, read_choice(request.POST), current_policy()
    ).decisions.count()
    messages.success(
        request,
        ngettext("%(count)s post is decided.", "%(count)s posts are decided.", count) % {"count": count},
    )
    if left := len(seen) - count:
        message = _("Left alone, because changed, taken or without a verdict: %(count)s.")
        messages.warning(request, message % {"count": left})
    return redirect("review:batches")


@allow(Role.MODERATOR)
def batch_list(request: Request) -> HttpResponse:
    page = page_of(request, Batch.objects.select_related("moderator").order_by("-pk"))
    counts = Batch.objects.filter(pk__in=[batch.pk for batch in page.rows]).values_list(
        "pk", "decisions__outcome"
    )
    outcomes: dict[int, list[tuple[Outcome, int]]] = {batch.pk: [] for batch in page.rows}
    for pk, outcome, count in counts.annotate(Count("decisions")):
        if count:
            outcomes[pk].append((Outcome(outcome), count))
    rows = [(batch, outcomes[batch.pk]) for batch in page.rows]
    return render(request, "review/batches.html", {"page": page, "rows": rows})


@allow(Role.MODERATOR)
@require_POST
def undo_batch(request: Request, pk: int) -> HttpResponse:
    batch = get_object_or_404(Batch, pk=pk)
    count = undo.undo_batch(request.user, batch)
    message = _("Put back as they were: %(count)s of %(total)s posts. Any others had changed since.")
    messages.success(request, message % {"count": count, "total": batch.decisions.count()})
    return redirect("review:batches")
