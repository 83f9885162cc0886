"""Gets the active models' encoders, and has the posts rescored that the fast model took meanwhile."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest

from classifiers.starter import starter_languages
from classifiers.values import ModelError, Progress
from moderation.accounts.models import User
from moderation.jobs.models import Job
from moderation.posts import states
from moderation.scoring.backlog import BATCH_POSTS
from moderation.scoring.catalogue import activate_model, active_version, store_model, warm_model
from moderation.scoring.models import Activation, ModelVersion, Prediction


def active_versions() -> list[ModelVersion]:
    languages = {*starter_languages("fast"), *Activation.objects.values_list("version__language", flat=True)}
    return list(filter(None, map(active_version, sorted(languages, key=lambda code: (code != "en", code)))))


def waiting_versions() -> list[ModelVersion]:
    return [version for version in active_versions() if warm_model(version).needs_download()]


def fetch(versions: Iterable[ModelVersion], progress: Progress) -> None:
    """One that cannot be had does not hold up the others."""
    causes = []
    for version in versions:
        try:
            warm_model(version).prepare(progress)
        except ModelError as error:
            causes.append(str(error))
    if causes:
        raise ModelError(" ".join(causes))


def ready_for_rescoring() -> QuerySet[Prediction]:
    awaiting = Prediction.objects.filter(awaits_rescoring=True)
    if not awaiting.exists():
        return awaiting.none()
    return awaiting.exclude(model_version__language__in=[version.language for version in waiting_versions()])


def queue_rescoring() -> None:
    """One batch at a time, so that new posts never wait behind a long backlog."""
    rows = list(ready_for_rescoring().values_list("pk", "revision_id", "revision__post_id")[:BATCH_POSTS])
    revisions = {revision for _, revision, _ in rows}
    with states.changing([post for _, _, post in rows], "scoring") as posts:
        for post in posts:
            if post.revision_id in revisions:
                states.rescore(post)
        Prediction.objects.filter(pk__in=[pk for pk, _, _ in rows]).update(awaits_rescoring=False)


def use_named_model(
    actor: User | None, source: str, language: str, offensive_labels: Sequence[str], progress: Progress
) -> ModelVersion:
    """Make a text classifier from the hub or a folder the language's model, once it has proved to run."""
    from classifiers.transformer.named import NamedClassifier

    folder = Path(source).expanduser()
    name, source = (folder.resolve().name, str(folder.resolve())) if folder.is_dir() else (source, source)
    model = NamedClassifier(source, language, offensive_labels).fit(progress=progress)
    model.assess(["A first post."], explain=True)
    version = store_model(actor, model, name, language, recipe="hub", details={"source": source})
    activate_model(actor, version)
    return version


def download_jobs() -> dict[str, Job]:
    """What the banner shows, by status. These jobs leave no row once all encoders are there."""
    return {job.status: job for job in Job.objects.filter(task="fetch_encoders").order_by("pk")}


def banner_context(request: HttpRequest) -> dict[str, Any]:
    return {"encoder_jobs": download_jobs}
