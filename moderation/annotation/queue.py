"""Hands each dispute to as many people at a time as it lacks votes."""

from datetime import timedelta

from django.db.models import F, Func, IntegerField, OuterRef, QuerySet, Subquery
from django.utils import timezone

from moderation.accounts.audit import action
from moderation.accounts.models import Role, User
from moderation.annotation.blindness import open_to
from moderation.annotation.models import Claim, Dispute
from moderation.posts.models import Policy


def free_for(user: User) -> QuerySet[Dispute]:
    others = Claim.objects.filter(dispute=OuterRef("pk"), until__gt=timezone.now()).exclude(user=user)
    taken = others.values(count=Func(F("pk"), function="COUNT", output_field=IntegerField()))
    return open_to(user).filter(votes_missing__gt=Subquery(taken))


@action(Role.ANNOTATOR)
def claim_next(user: User, policy: Policy) -> int | None:
    """The id of the dispute that the person already has, else of the most urgent one with a free place."""
    free = free_for(user).values_list("pk", flat=True)
    own = free.filter(pk__in=Claim.objects.filter(user=user).values("dispute"))
    while (candidate := own.first() or free.first()) is not None:
        # Of two people who found the same last place, the second waits here and then finds it taken.
        list(Dispute.objects.select_for_update(no_key=True).filter(pk=candidate).values("pk"))
        if free.filter(pk=candidate).exists():
            claim(user, candidate, policy)
            return candidate
    return None


def claim(user: User, dispute_id: int, policy: Policy) -> None:
    until = timezone.now() + timedelta(minutes=policy.claim_minutes)
    Claim.objects.bulk_create(
        [Claim(user=user, dispute_id=dispute_id, until=until)],
        update_conflicts=True,
        unique_fields=["user"],
        update_fields=["dispute", "until"],
    )
