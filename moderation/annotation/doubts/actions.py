"""What follows from a doubt: a dispute, or nothing."""

from collections.abc import Collection

from django.db.models import Exists, F, OuterRef, QuerySet

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.annotation.disputes import open_disputes, unsettled
from moderation.annotation.models import Dispute, Doubt
from moderation.posts import states
from moderation.posts.models import Policy

# A noisy import has thousands of doubts. Only this many are disputed unasked at any one time.
MOST_WAITING = 50


def current_doubts() -> QuerySet[Doubt]:
    """The doubts about labels that posts still have, most doubtful first."""
    standing = Doubt.objects.filter(post__label=F("label"), post__erased_at=None, dismissed=False)
    return standing.order_by("-doubt", "-pk")


@action(Role.ADMIN)
def dispute_doubts(actor: User | None, post_ids: Collection[int]) -> int:
    with states.changing(post_ids, "votes") as posts:
        by_id = {post.pk: post for post in posts}
        # Annotators get disputes in the order in which they were opened, so the most doubtful first.
        doubted = current_doubts().filter(post__in=by_id).values_list("post", flat=True)
        count = open_disputes(actor, [by_id[pk] for pk in doubted], Dispute.Reason.DOUBT)
    audit(actor, "dispute_doubts", posts=count)
    return count


@action(Role.ADMIN)
def dismiss_doubts(actor: User | None, post_ids: Collection[int]) -> int:
    """The labels are right. They are not doubted again."""
    count = current_doubts().filter(post__in=post_ids).update(dismissed=True)
    audit(actor, "dismiss_doubts", posts=count)
    return count


def dispute_over_threshold(policy: Policy) -> int:
    """Dispute the most doubtful labels of texts that have never been disputed."""
    room = MOST_WAITING - unsettled().filter(reason=Dispute.Reason.DOUBT).count()
    if policy.doubt_threshold is None or room <= 0:
        return 0
    disputed = Dispute.objects.filter(revision=OuterRef("post__revision"))
    over = current_doubts().filter(~Exists(disputed), doubt__gte=policy.doubt_threshold)
    post_ids = list(over.values_list("post", flat=True)[:room])
    return dispute_doubts(None, post_ids) if post_ids else 0
