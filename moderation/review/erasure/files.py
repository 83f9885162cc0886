"""Files in the site's home that may hold an erased post. They cannot be edited, so they go whole."""

from django.conf import settings

from moderation.posts.imports import uploads
from moderation.posts.models import Import


def drop_uploads() -> None:
    for entry in Import.objects.exclude(upload=""):
        uploads.delete_files(entry)
        Import.objects.filter(pk=entry.pk).update(upload="", labels_upload="")


def drop_upgrade_backup() -> None:
    (settings.FLAGDESK_HOME / "before-upgrade.zip").unlink(missing_ok=True)
