"""Hands posts that need scoring to one worker at a time."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Length
from django.utils import timezone

from moderation.posts.models import Post

BATCH_POSTS = 500
# By earlier attempts. A batch that failed is split, until the post at fault goes alone.
BATCH_SIZES = (BATCH_POSTS, 25, 1)
# Keeps a batch of long posts well inside the lease.
BATCH_CHARACTERS = 60_000
LEASE = timedelta(seconds=30)


def due_posts() -> QuerySet[Post]:
    return Post.objects.filter(scoring_due_at__lte=timezone.now()).order_by("scoring_due_at")


@transaction.atomic
def claim_batch() -> list[Post]:
    """Posts come due again if their worker dies. Those in one batch have had the same number of attempts."""
    due = due_posts().select_for_update(skip_locked=True, no_key=True, of=["self"])
    rows = list(due.values_list("pk", "scoring_attempts", Length("revision__text"))[:BATCH_POSTS])
    attempts = rows[0][1] if rows else 0
    alike = [(pk, length) for pk, own, length in rows if own == attempts]
    claimed: list[int] = []
    characters = 0
    for pk, length in alike[: BATCH_SIZES[min(attempts, len(BATCH_SIZES) - 1)]]:
        characters += length
        if claimed and characters > BATCH_CHARACTERS:
            break
        claimed.append(pk)
    batch = Post.objects.filter(pk__in=claimed)
    batch.update(scoring_due_at=timezone.now() + LEASE, scoring_attempts=F("scoring_attempts") + 1)
    return list(batch.select_related("revision"))


def give_back(posts: list[Post], counted: bool) -> None:
    """Make the posts due at once. Uncounted, the attempt does not bring them closer to being set aside."""
    attempts = F("scoring_attempts") - (0 if counted else 1)
    claimed = Post.objects.filter(pk__in=[post.pk for post in posts], scoring_attempts__gt=0)
    claimed.update(scoring_due_at=timezone.now(), scoring_attempts=attempts)
