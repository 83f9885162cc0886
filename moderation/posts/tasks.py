from functools import partial

from moderation.jobs.models import Job
from moderation.jobs.registry import task
from moderation.posts.imports import uploads
from moderation.posts.imports.queueing import queue_labelled
from moderation.posts.imports.running import run_import
from moderation.posts.imports.undoing import take_back
from moderation.posts.models import Import


@task()
def import_upload(job: Job, import_id: int) -> None:
    if entry := Import.objects.filter(pk=import_id, status=Import.Status.RUNNING).first():
        run_import(entry, partial(uploads.open_upload, entry), job.report)


@task()
def take_import_back(job: Job, import_id: int) -> None:
    take_back(Import.objects.get(pk=import_id), job.report)


@task()
def queue_labelled_posts(job: Job, import_id: int) -> None:
    queue_labelled(Import.objects.get(pk=import_id), job.report)


@task(when=lambda: uploads.spent().exists())
def delete_spent_uploads(job: Job) -> None:
    uploads.delete_spent()
