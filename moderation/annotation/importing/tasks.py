from moderation.annotation.importing.storing import store_votes
from moderation.annotation.models import VoteImport
from moderation.files.errors import FileError
from moderation.jobs.models import Job
from moderation.jobs.registry import task
from moderation.jobs.runner import MAX_ATTEMPTS
from moderation.posts.models import Import


@task()
def import_vote_upload(job: Job, import_id: int, upload: str) -> None:
    path, will_retry = Import.folder() / upload, False
    try:
        store_votes(VoteImport.objects.get(pk=import_id), path, job.report)
    except Exception as error:
        will_retry = job.attempts < MAX_ATTEMPTS and not isinstance(error, FileError)
        raise
    finally:
        # The file may hold posts' texts, so it is kept no longer than needed.
        if not will_retry:
            path.unlink(missing_ok=True)
