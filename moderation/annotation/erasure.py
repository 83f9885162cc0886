from collections.abc import Collection

from django.utils import timezone

from moderation.annotation.models import Dispute, Doubt, Vote


def forget_posts(post_ids: Collection[int]) -> None:
    """Comments may quote an erased post. Its votes stay, so that the statistics do not change."""
    Vote.objects.filter(revision__post__in=post_ids).exclude(comment="").update(comment="")
    Doubt.objects.filter(post__in=post_ids).delete()
    disputes = Dispute.objects.filter(post__in=post_ids)
    disputes.exclude(note="").update(note="")
    disputes.filter(closed_at=None).update(
        status=Dispute.Status.OUTDATED, closed_at=timezone.now(), stalled=False
    )
