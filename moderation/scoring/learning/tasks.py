from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from moderation.jobs.models import Job
from moderation.jobs.registry import task
from moderation.posts.queries import labelled_posts, last_label_id
from moderation.scoring.catalogue import activate_model, active_version
from moderation.scoring.encoders import active_versions
from moderation.scoring.learning import sample
from moderation.scoring.learning.comparing import compare_with_active
from moderation.scoring.learning.pruning import prune_candidates
from moderation.scoring.learning.training import best_recipe, train_version
from moderation.scoring.models import Activation, Comparison, ModelVersion, Schedule

CANDIDATE_NAME = "site"


@task("training")
def train_candidate(job: Job, language: str, recipe: str = "") -> None:
    """After a killed worker it trains afresh, unless the model was already stored."""
    version = ModelVersion.objects.filter(language=language, details__job=job.pk).first()
    if version is None:
        recipe = recipe or best_recipe(language, job.report)
        details = {"job": job.pk, "scheduled": job.created_by is None}
        version = train_version(job.created_by, CANDIDATE_NAME, language, recipe, job.report, details=details)
    if comparison := compare_with_active(version, job.report):
        promote_if_better(comparison)
    prune_candidates(language)


@transaction.atomic
def promote_if_better(comparison: Comparison) -> None:
    """A win counts only over the model that is active now, so not over its stand-in or its predecessor."""
    from classifiers.comparison import Finding

    candidate = comparison.candidate
    if (
        comparison.finding == Finding.BETTER
        and Schedule.objects.filter(promote=True).exists()
        and comparison.current == active_version(candidate.language)
        # What an admin has rolled back stays out.
        and not Activation.objects.filter(version__fingerprint=candidate.fingerprint).exists()
    ):
        activate_model(None, candidate, automatic=True)


@task("training")
def compare_model(job: Job, language: str, version_id: int) -> None:
    if version := ModelVersion.objects.filter(pk=version_id).first():
        compare_with_active(version, job.report)


@task("training")
def train_sample_candidate(job: Job, language: str, source: str) -> None:
    sample.train_and_compare(language, source, job.report)


@task(when=lambda: Schedule.objects.filter(due_at__lte=timezone.now()).exists())
def start_scheduled_training(job: Job) -> None:
    with transaction.atomic():
        for schedule in Schedule.objects.select_for_update().filter(due_at__lte=timezone.now()):
            new = labelled_posts().filter(label__gt=schedule.last_label_id)
            schedule.due_at, schedule.last_label_id = (
                timezone.now() + timedelta(schedule.days),
                last_label_id(),
            )
            schedule.save()
            for version in active_versions():
                if new.filter(language__in=(version.language, "")).exists():
                    train_candidate.enqueue(language=version.language, recipe="")


def jobs_of(language: str) -> list[Job]:
    """The language's unfinished jobs, or else the last one if it failed."""
    tasks = [train_candidate.name, compare_model.name, train_sample_candidate.name]
    latest = list(Job.objects.filter(task__in=tasks, arguments__language=language).order_by("-pk")[:10])
    unfinished = [job for job in reversed(latest) if not job.finished]
    return unfinished or [job for job in latest[:1] if job.status == Job.Status.FAILED]
