"""Who may decide an appeal: not those who removed the post, unless the site has nobody else."""

from collections import defaultdict

from moderation.accounts.models import Role, User
from moderation.posts.models import Outcome
from moderation.posts.prepared import Prepared
from moderation.review.models import Appeal, Decision

OPEN_APPEAL = Prepared(lambda post: Appeal.objects.filter(post=post, status=Appeal.Status.OPEN))
REMOVALS_UNDER_APPEAL = Prepared(
    lambda: (
        Decision.objects.filter(
            revision__in=Appeal.objects.filter(status=Appeal.Status.OPEN).values("removal__revision"),
            outcome=Outcome.REMOVED,
        )
        .rulings()
        .values_list("post", "moderator")
    )
)


def open_appeal(post_id: int) -> Appeal | None:
    return OPEN_APPEAL.first(post_id)


def removers() -> dict[int, set[int]]:
    """By the id of each post under appeal, the ids of the people who removed it."""
    people = defaultdict(set)
    for post_id, moderator_id in REMOVALS_UNDER_APPEAL.rows():
        people[post_id].add(moderator_id)
    return people


def barred_posts(moderator: User) -> list[int]:
    """The ids of the posts whose appeal this moderator must leave to someone else."""
    own = {post_id: people for post_id, people in removers().items() if moderator.pk in people}
    if not own:
        return []
    staff = set(User.objects.filter(is_active=True, role__gte=Role.MODERATOR).values_list("pk", flat=True))
    return [post_id for post_id, people in own.items() if staff - people]
