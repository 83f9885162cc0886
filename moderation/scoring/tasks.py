import logging

from django.db import DatabaseError

from classifiers.values import ModelError
from moderation.jobs.models import Job
from moderation.jobs.registry import task
from moderation.scoring import encoders
from moderation.scoring.backlog import claim_batch, due_posts, give_back
from moderation.scoring.results import set_aside, store_verdicts
from moderation.scoring.scorer import Scorer

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 4


@task("scoring", when=lambda: due_posts().exists())
def score_posts(job: Job) -> None:
    """Score one batch."""
    scorer = Scorer()
    posts = claim_batch()
    if not posts:
        return
    if posts[0].scoring_attempts > MAX_ATTEMPTS:
        set_aside(posts[0], scorer.policy)
    else:
        try:
            texts = [post.current.text for post in posts]
            languages = [post.language if post.language_given else None for post in posts]
            store_verdicts(posts, scorer.score(texts, languages, explain=True), scorer)
        except (ModelError, DatabaseError):
            # The site is at fault, not the posts: they stay pending until it is mended.
            give_back(posts, counted=False)
            raise
        except Exception:
            log.exception("Scoring failed for a batch of %s, starting with post %s", len(posts), posts[0].pk)
            give_back(posts, counted=True)
    # A long backlog gets a job for every worker that is free.
    if due_posts().exists():
        score_posts.enqueue()


@task("training", when=lambda: bool(encoders.waiting_versions() or encoders.download_jobs()))
def fetch_encoders(job: Job) -> None:
    """Runs until the hub can be reached, or once more to take down the banner if `fetch_models` was first."""
    try:
        encoders.fetch(encoders.waiting_versions(), job.report)
    finally:
        Job.objects.filter(task=job.task, status=Job.Status.FAILED).delete()


@task("scoring", when=lambda: encoders.ready_for_rescoring().exists() and not due_posts().exists())
def rescore_stand_ins(job: Job) -> None:
    encoders.queue_rescoring()


@task("training")
def name_model(job: Job, source: str, language: str, offensive_labels: list[str]) -> None:
    version = encoders.use_named_model(job.created_by, source, language, offensive_labels, job.report)
    job.message = str(version)
