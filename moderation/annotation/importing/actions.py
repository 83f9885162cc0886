from django.utils import timezone
from django.utils.translation import gettext as _

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Conflict
from moderation.annotation.importing import tasks
from moderation.annotation.models import VoteImport
from moderation.files.limits import MAX_NAME_LENGTH
from moderation.files.records import storable_name
from moderation.posts.imports.actions import undo_import
from moderation.posts.models import Import


@action(Role.ADMIN)
def start_vote_import(actor: User | None, file_name: str, source: str, upload: str = "") -> VoteImport:
    """An upload goes to a worker; a command runs its own file."""
    name, source = storable_name(file_name), storable_name(source)
    entry = VoteImport.objects.create(file_name=name[-MAX_NAME_LENGTH:], source=source)
    if upload:
        entry.job = tasks.import_vote_upload.enqueue(actor, import_id=entry.pk, upload=upload)
        entry.save()
    audit(actor, "import_votes", entry.file_name, source=source)
    return entry


@action(Role.ADMIN)
def undo_vote_import(actor: User | None, entry: VoteImport) -> None:
    """Delete its votes, and undo the import of the posts and labels that came with them."""
    running = entry.job is not None and not entry.job.finished
    if running or not VoteImport.objects.filter(pk=entry.pk, undone_at=None).update(undone_at=timezone.now()):
        raise Conflict(_("This import is still running, or has already been undone."))
    entry.votes.all().delete()
    if entry.posts and entry.posts.status != Import.Status.UNDONE:
        undo_import(actor, entry.posts)
    audit(actor, "undo_vote_import", entry.file_name)
