"""Who can still vote blind on which post.

Annotators can open no page with evidence. Moderators and admins can, so each such page notes what it showed.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from moderation.accounts.models import User
from moderation.annotation.models import Assignment, Dispute, Sighting, Vote
from moderation.posts.models import Label
from moderation.posts.prepared import run

Chosen = Assignment.annotators.through


def note_seen(user: User, post_ids: Iterable[int]) -> None:
    """Call this from every page that shows a stored post with its score, highlights, label or votes."""
    if ids := sorted(set(post_ids)):
        rows = ", ".join(f"({pk:d}, {user.pk:d})" for pk in ids)
        # `bulk_create` would take a tenth of the list's time.
        run(f"INSERT INTO annotation_sighting (post_id, user_id) VALUES {rows} ON CONFLICT DO NOTHING", [])


def has_seen(user: User, post_id: int) -> bool:
    return Sighting.objects.filter(post=post_id, user=user).exists()


def standing_votes() -> QuerySet[Vote]:
    return Vote.objects.filter(retracted_at=None)


def open_to(user: User) -> QuerySet[Dispute]:
    """The disputes that wait for a vote which this person may give, most urgent first."""
    theirs = Assignment.objects.filter(Q(annotators=user) | Q(annotators=None)).values("pk")
    return Dispute.objects.filter(
        ~Q(reason=Dispute.Reason.ASSIGNED) | Q(assignment__in=theirs),
        ~Exists(standing_votes().filter(revision=OuterRef("revision"), user=user)),
        ~Exists(Sighting.objects.filter(post=OuterRef("post"), user=user)),
        ~Exists(Label.objects.filter(revision__post=OuterRef("post"), created_by=user)),
        status=Dispute.Status.OPEN,
        post__revision=F("revision"),
        post__erased_at=None,
    ).order_by("reason", "pk")


def voters_left(disputes: Sequence[Dispute]) -> dict[int, int]:
    """For each dispute, the number of people whom `open_to` offers it."""
    active = set(User.objects.filter(is_active=True).values_list("pk", flat=True))
    chosen: dict[int | None, set[int]] = defaultdict(set)
    barred = defaultdict(set)
    assignments = {dispute.assignment_id for dispute in disputes}
    for assignment, user in Chosen.objects.filter(assignment__in=assignments).values_list(
        "assignment", "user"
    ):
        chosen[assignment].add(user)
    posts, revisions = [each.post_id for each in disputes], [each.revision_id for each in disputes]
    for rows in (
        standing_votes().filter(revision__in=revisions).values_list("revision__post", "user"),
        Sighting.objects.filter(post__in=posts).values_list("post", "user"),
        Label.objects.filter(revision__post__in=posts).values_list("revision__post", "created_by"),
    ):
        for post, user in rows:
            barred[post].add(user)

    def invited(dispute: Dispute) -> set[int]:
        limited = dispute.reason == Dispute.Reason.ASSIGNED and dispute.assignment_id in chosen
        return active & chosen[dispute.assignment_id] if limited else active

    return {dispute.pk: len(invited(dispute) - barred[dispute.post_id]) for dispute in disputes}
