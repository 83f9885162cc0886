"""Opening and withdrawing disputes, as steps of the actions that call them."""

from collections.abc import Sequence

from django.utils import timezone

from moderation.accounts.models import User
from moderation.annotation.models import Dispute
from moderation.posts.models import Post


def open_disputes(actor: User | None, posts: Sequence[Post]) -> None:
    Dispute.objects.bulk_create(
        Dispute(post=post, revision_id=post.revision_id, opened_by=actor) for post in posts
    )


def withdraw_disputes(posts: Sequence[Post]) -> None:
    Dispute.objects.filter(post__in=posts, closed_at=None).update(closed_at=timezone.now())
