from collections.abc import Collection

from django.utils.translation import gettext as _

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Refusal
from moderation.posts.models import Policy
from moderation.posts.policy import current_policy
from moderation.review.automatic.precision import LEAST_JUDGED, measure
from moderation.review.models import ApprovedModel


@action(Role.ADMIN)
def turn_on(actor: User | None, threshold: float, version_ids: Collection[int]) -> None:
    """`version_ids` are the models whose precision the admin saw and accepts."""
    policy = current_policy()
    chosen = [each for each in measure(threshold, policy) if each.version.pk in version_ids and each.suffices]
    if not chosen:
        message = _(
            "Choose a model of which moderators have decided %(count)s posts or more from this score."
        )
        raise Refusal(message % {"count": LEAST_JUDGED})
    ApprovedModel.objects.all().delete()
    ApprovedModel.objects.bulk_create(ApprovedModel(version=each.version) for each in chosen)
    Policy.objects.filter(pk=policy.pk).update(auto_remove_from=threshold)
    seen = {str(each.version): each.precision._asdict() for each in chosen if each.precision}
    audit(actor, "turn_on_automatic_removal", threshold=threshold, precision=seen)


@action(Role.ADMIN)
def turn_off(actor: User | None) -> None:
    Policy.objects.update(auto_remove_from=None)
    ApprovedModel.objects.all().delete()
    audit(actor, "turn_off_automatic_removal")
