"""Brings the stored posts up to date with a saved version. Labels and decided outcomes stay as they are."""

from itertools import islice

from django.db.models import QuerySet

from moderation.curation.changes import stored_changes
from moderation.curation.current import current_version, matcher_for
from moderation.curation.models import LexiconVersion
from moderation.posts import states
from moderation.posts.models import Label, Outcome, Revision
from moderation.scoring.hits.rerouting import Rerouter
from moderation.scoring.hits.scan import affected
from moderation.scoring.models import Hit

# Then other jobs get their turn.
STEPS_IN_JOB = 100


def unfinished_versions() -> QuerySet[LexiconVersion]:
    return LexiconVersion.objects.filter(unchecked__gt=0).order_by("pk")


def refresh(version: LexiconVersion) -> None:
    steps = affected(stored_changes(version.changes.all()), version.language, version.unchecked)
    for post_ids, left in islice(steps, STEPS_IN_JOB):
        if post_ids:
            _refresh_posts(post_ids, version.language)
        LexiconVersion.objects.filter(pk=version.pk).update(unchecked=left)
    LexiconVersion.objects.exclude(counted_at=None).update(counted_at=None)


def _refresh_posts(post_ids: list[int], language: str) -> None:
    rerouter = Rerouter(language)
    # Built before the posts are locked, as a long list takes seconds.
    matcher_for(language, current_version())
    with states.changing(post_ids, "lexicon") as locked:
        version = current_version()
        find = matcher_for(language, version).find
        # Pending posts get their hits when they are scored.
        posts = [post for post in locked if post.language == language and post.outcome != Outcome.PENDING]
        revision_ids = [post.current_id for post in posts]
        texts = dict(Revision.objects.filter(pk__in=revision_ids).values_list("pk", "text"))
        labels = Label.objects.in_bulk([post.label_id for post in posts if post.label_id])
        for post in posts:
            post.label = labels.get(post.label_id)
        hits = {post: find(texts[post.current_id]) for post in posts}
        Hit.objects.filter(revision__in=revision_ids).delete()
        Hit.objects.bulk_create(
            Hit(revision_id=post.current_id, lexicon_version_id=version.pk, **hit._asdict())
            for post in posts
            for hit in hits[post]
        )
        undecided = rerouter.reroute(hits)
        if rerouter.scores_by_terms:
            for post in undecided:
                states.rescore(post)
