"""Who may decide an appeal: not those who removed the post, unless the site has nobody else."""

from collections import defaultdict

from moderation.accounts.models import Role, User
from moderation.posts.models import Outcome
from moderation.review.models import Appeal, Decision


def open_appeal(post_id: int) -> Appeal | None:
    appeals = Appeal.objects.filter(post=post_id, status=Appeal.Status.OPEN)
    return appeals.select_related("removal__revision", "removal__label", "removal__moderator").first()


def removers() -> dict[int, set[int]]:
    """By the id of each post under appeal, the ids of the people who removed it."""
    appealed = Appeal.objects.filter(status=Appeal.Status.OPEN).values("removal__revision")
    removals = Decision.objects.filter(revision__in=appealed, outcome=Outcome.REMOVED).rulings()
    people = defaultdict(set)
    for post_id, moderator_id in removals.values_list("post", "moderator"):
        people[post_id].add(moderator_id)
    return people


def barred_posts(moderator: User) -> list[int]:
    """The ids of the posts whose appeal this moderator must leave to someone else."""
    own = {post_id: people for post_id, people in removers().items() if moderator.pk in people}
    if not own:
        return []
    staff = set(User.objects.filter(is_active=True, role__gte=Role.MODERATOR).values_list("pk", flat=True))
    return [post_id for post_id, people in own.items() if staff - people]
