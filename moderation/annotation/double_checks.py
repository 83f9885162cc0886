"""Sends a random share of the moderators' decisions to a vote."""

import random

from django.db import transaction
from django.db.models import QuerySet

from moderation.accounts.audit import audit
from moderation.annotation.disputes import open_disputes
from moderation.annotation.models import Bookmark, Dispute
from moderation.posts import states
from moderation.posts.models import Label
from moderation.posts.policy import current_policy

# A bulk decision, or a site where nobody votes, must not bury the annotators.
MOST_WAITING = 200
BATCH = 20_000


def undrawn_labels() -> QuerySet[Label]:
    return Label.objects.filter(pk__gt=Bookmark.objects.values_list("label_id", flat=True).first() or 0)


@transaction.atomic
def draw_double_checks() -> None:
    bookmark, _ = Bookmark.objects.select_for_update().get_or_create(pk=1)
    labels = list(undrawn_labels().order_by("pk").values_list("pk", "origin")[:BATCH])
    if not labels:
        return
    bookmark.label_id = labels[-1][0]
    bookmark.save()

    share = current_policy().double_check_share
    drawn = [pk for pk, origin in labels if origin == Label.Origin.DECIDED and random.random() < share]
    waiting = Dispute.objects.filter(status=Dispute.Status.OPEN, reason=Dispute.Reason.DOUBLE_CHECK).count()
    drawn = random.sample(drawn, min(len(drawn), max(MOST_WAITING - waiting, 0)))
    # A decision on a post that has been to a vote was made knowing the votes.
    fresh = Label.objects.filter(pk__in=drawn, revision__votes=None)
    with states.changing(fresh.values_list("revision__post", flat=True), "votes") as posts:
        standing = [post for post in posts if post.label_id in drawn]
        if opened := open_disputes(None, standing, Dispute.Reason.DOUBLE_CHECK):
            audit(None, "open_double_checks", posts=opened)
