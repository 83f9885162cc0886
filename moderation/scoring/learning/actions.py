"""What an admin asks of the training queue."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from classifiers.starter import starter_languages
from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Conflict, Refusal
from moderation.scoring.catalogue import active_version, has_files
from moderation.scoring.learning import tasks
from moderation.scoring.learning.pruning import delete_candidate
from moderation.scoring.models import Comparison, ModelVersion, Schedule


@action(Role.ADMIN)
def start_training(actor: User | None, language: str, recipe: str = "") -> None:
    """Without a recipe, the worker takes the best one that it can run."""
    if any(job.task == tasks.train_candidate.name and not job.finished for job in tasks.jobs_of(language)):
        raise Conflict(_("A candidate for this language is already being trained."))
    tasks.train_candidate.enqueue(actor, language=language, recipe=recipe)
    audit(actor, "start_training", language, recipe=recipe)


@action(Role.ADMIN)
def start_comparison(actor: User | None, version: ModelVersion) -> None:
    if active_version(version.language) in (None, version) or not has_files(version):
        raise Refusal(_("A comparison needs an active model and another one whose files are there."))
    tasks.compare_model.enqueue(actor, language=version.language, version_id=version.pk)
    audit(actor, "start_comparison", version)


def current_schedule() -> Schedule:
    return Schedule.objects.filter(pk=1).first() or Schedule(pk=1)


@action(Role.ADMIN)
def set_schedule(actor: User | None, days: int, promote: bool) -> None:
    schedule = current_schedule()
    if days != schedule.days:
        schedule.due_at = timezone.now() + timedelta(days) if days else None
    schedule.days, schedule.promote = days, promote
    schedule.save()
    audit(actor, "set_training_schedule", days=days, promote=promote)


@action(Role.ADMIN)
def add_sample_candidates(actor: User | None, source: str) -> None:
    """For a demo: queue a fast candidate per language, trained and compared on this source's labels."""
    for language in starter_languages("fast"):
        tasks.train_sample_candidate.enqueue(actor, language=language, source=source)
    audit(actor, "add_sample_candidates", source)


@action(Role.ADMIN)
def remove_sample_candidates(actor: User | None) -> None:
    """One that has been active stays, as the history and the predictions name it."""
    Comparison.objects.filter(sample=True).delete()
    for version in ModelVersion.objects.filter(details__sample=True, activations=None):
        delete_candidate(actor, version)
    audit(actor, "remove_sample_candidates")
