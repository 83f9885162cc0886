import logging

from django.db import DatabaseError

from classifiers.values import ModelError
from moderation.jobs.models import Job
from moderation.jobs.registry import task
from moderation.scoring.backlog import claim_batch, due_posts, give_back
from moderation.scoring.results import set_aside, store_verdicts
from moderation.scoring.scorer import Scorer

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 3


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
