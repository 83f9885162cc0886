"""Hands posts that need scoring to one worker at a time."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Length
from django.utils import timezone

from moderation.posts.models import Post

BATCH_POSTS = 500
# Keeps a batch of long posts well inside the lease.
BATCH_CHARACTERS = 60_000
LEASE = timedelta(seconds=45)


def due_posts() -> QuerySet[Post]:
    return Post.objects.filter(scoring_due_at__lte=timezone.now()).order_by("scoring_due_at")


@transaction.atomic
def claim_batch() -> list[Post]:
    """Posts come due again if their worker dies, and then go alone, so that one cannot sink the others."""
    due = due_posts().select_for_update(skip_locked=True, no_key=True, of=["self"])
    claimed: list[int] = []
    characters = 0
    for pk, attempts, length in due.values_list("pk", "scoring_attempts", Length("revision__text"))[
        :BATCH_POSTS
    ]:
        characters += length
        if claimed and (attempts or characters > BATCH_CHARACTERS):
            break
        claimed.append(pk)
        if attempts:
            break
    batch = Post.objects.filter(pk__in=claimed)
    batch.update(scoring_due_at=timezone.now() + LEASE, scoring_attempts=F("scoring_attempts") + 1)
    return list(batch.select_related("revision"))


def give_back(posts: list[Post], counted: bool) -> None:
    """Make the posts due at once. Uncounted, the attempt does not bring them closer to being set aside."""
    attempts = F("scoring_attempts") - (0 if counted else 1)
    claimed = Post.objects.filter(pk__in=[post.pk for post in posts], scoring_attempts__gt=0)
    claimed.update(scoring_due_at=timezone.now(), scoring_attempts=attempts)
