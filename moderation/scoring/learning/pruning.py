"""Keeps scheduled training from filling the disk."""

import shutil

from django.db import transaction

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.scoring.catalogue import own_folder
from moderation.scoring.models import ModelVersion

UNUSED_KEPT = 5


def prune_candidates(language: str) -> None:
    """Of the scheduled candidates that were never active, only the newest stay."""
    unused = ModelVersion.objects.filter(language=language, details__scheduled=True, activations=None)
    for version in unused.order_by("-pk")[UNUSED_KEPT:]:
        delete_candidate(None, version)


@action(Role.ADMIN)
def delete_candidate(actor: User | None, version: ModelVersion) -> None:
    audit(actor, "delete_candidate", version)
    version.delete()
    if not ModelVersion.objects.filter(fingerprint=version.fingerprint).exists():
        transaction.on_commit(lambda: shutil.rmtree(own_folder(version), ignore_errors=True))
