"""Sending posts to annotators, and following their progress."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models import Count, F, QuerySet, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Conflict, Refusal
from moderation.annotation import tasks
from moderation.annotation.disputes import unsettled, withdraw
from moderation.annotation.models import Assignment, Dispute
from moderation.posts.models import Post

Status = Dispute.Status
MAX_POSTS = 100_000


def assignable(posts: QuerySet[Post]) -> QuerySet[Post]:
    return posts.filter(erased_at=None).exclude(pk__in=unsettled().values("post"))


def choose_posts(posts: QuerySet[Post], sample_size: int | None) -> list[int]:
    """The ids of all the posts that are not in a vote already, or of a random sample of them."""
    ids = assignable(posts).values_list("pk", flat=True)
    chosen = list(ids.order_by("?")[:sample_size] if sample_size else ids.order_by()[: MAX_POSTS + 1])
    if not chosen:
        raise Refusal(_("No post matches, or all that do are in a vote already. Widen the filters."))
    if len(chosen) > MAX_POSTS:
        message = _("An assignment holds at most %(limit)s posts. Narrow the filters, or take a sample.")
        raise Refusal(message % {"limit": intcomma(MAX_POSTS)})
    return chosen if sample_size else sorted(chosen)


@action(Role.ADMIN)
def assign(
    actor: User | None, assignment: Assignment, annotators: Sequence[User], post_ids: list[int]
) -> None:
    """Save the new assignment. A worker opens its disputes."""
    assignment.created_by = actor
    assignment.save()
    choose_annotators(assignment, annotators)
    assignment.job = tasks.fill_assignment.enqueue(actor, assignment_id=assignment.pk, post_ids=post_ids)
    assignment.save()
    audit(actor, "assign", f"assignment {assignment.pk}", posts=len(post_ids))


@action(Role.ADMIN)
def change_annotators(actor: User | None, assignment: Assignment, annotators: Sequence[User]) -> None:
    choose_annotators(assignment, annotators)
    unsettled().filter(assignment=assignment).update(check_at=timezone.now())
    audit(actor, "change_annotators", f"assignment {assignment.pk}", people=[each.pk for each in annotators])


def choose_annotators(assignment: Assignment, annotators: Sequence[User]) -> None:
    if 0 < len(annotators) < assignment.votes_needed:
        message = _(
            "Each post needs %(votes)s votes, and nobody votes twice. Choose at least that many people."
        )
        raise Refusal(message % {"votes": assignment.votes_needed})
    assignment.annotators.set(annotators)


@action(Role.ADMIN)
def stop_assignment(actor: User | None, assignment: Assignment) -> None:
    """Its votes and settled labels stay."""
    if not Assignment.objects.filter(pk=assignment.pk, stopped_at=None).update(stopped_at=timezone.now()):
        raise Conflict(_("This assignment has already been stopped."))
    count = withdraw(unsettled().filter(assignment=assignment, reason=Dispute.Reason.ASSIGNED))
    audit(actor, "stop_assignment", f"assignment {assignment.pk}", withdrawn=count)


@dataclass
class Progress:
    """An assignment's posts by state, and its votes."""

    posts: Counter[str] = field(default_factory=Counter)
    votes: int = 0
    votes_needed: int = 0

    @property
    def total(self) -> int:
        return self.posts.total()

    @property
    def settled(self) -> int:
        return self.posts[Status.AGREED] + self.posts[Status.ADJUDICATED]

    @property
    def unsettled(self) -> int:
        return self.total - self.settled - self.posts[Status.WITHDRAWN]


def progress_of(assignments: Sequence[Assignment]) -> list[tuple[Assignment, Progress]]:
    progress = {assignment.pk: Progress() for assignment in assignments}
    disputes = Dispute.objects.filter(assignment__in=assignments).exclude(status=Status.OUTDATED)
    rows = disputes.values_list("assignment", "status", "stalled").annotate(
        posts=Count("pk"), needed=Sum("votes_needed"), counted=Sum(F("votes_needed") - F("votes_missing"))
    )
    for pk, status, stalled, posts, needed, counted in rows:
        progress[pk].posts["stalled" if stalled else status] += posts
        progress[pk].votes += counted
        progress[pk].votes_needed += needed if status == Status.OPEN else counted
    return [(assignment, progress[assignment.pk]) for assignment in assignments]
