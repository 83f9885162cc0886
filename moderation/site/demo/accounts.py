from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db.models import QuerySet

from moderation.accounts.models import User
from moderation.annotation.sample import ERRS_EVERY

MODERATORS = ["sample-moderator-1", "sample-moderator-2"]


def sample_accounts() -> QuerySet[User]:
    """One that an admin has since given to a person is that person's."""
    named = User.objects.filter(username__in=[*MODERATORS, *ERRS_EVERY])
    return named.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX)
