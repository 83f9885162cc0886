from functools import partial

from django.utils.translation import gettext as _

from moderation.curation.drafts import changes_in
from moderation.curation.models import Draft
from moderation.jobs.models import Job
from moderation.jobs.registry import task
from moderation.scoring.hits.preview import preview
from moderation.scoring.hits.refresh import refresh, unfinished_versions
from moderation.scoring.hits.tally import count_hits


@task(when=lambda: unfinished_versions().exists())
def refresh_hits(job: Job) -> None:
    if version := unfinished_versions().first():
        refresh(version)


@task()
def preview_terms(job: Job, draft_id: int) -> None:
    drafts = Draft.objects.filter(pk=draft_id)
    if draft := drafts.first():
        progress = partial(job.report, message=_("Reading the stored posts"))
        drafts.update(preview=preview(changes_in(draft), draft.language, progress))


@task()
def count_term_hits(job: Job) -> None:
    count_hits()
