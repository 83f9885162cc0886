"""Gives the stored labels to `classifiers.quality` in parts, so that memory stays flat."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil
from typing import TYPE_CHECKING, Any, cast

from django.contrib.humanize.templatetags.humanize import intcomma
from django.db.models.functions import Left, Length, Lower
from django.utils.translation import gettext as _

from classifiers.quality import values
from classifiers.values import Progress
from moderation.annotation.blindness import standing_votes
from moderation.annotation.models import Doubt
from moderation.posts.imports.batches import short_transaction
from moderation.posts.models import Label, Policy, Post
from moderation.posts.queries import labelled_posts
from moderation.scoring.catalogue import named_version, warm_model
from moderation.scoring.models import Prediction

if TYPE_CHECKING:
    from classifiers.base import TextClassifier

# A part holds about 20,000 tweets, or fewer longer posts. Each post counts as this much longer than it is.
PART_CHARACTERS = 6_000_000
POST_OVERHEAD = 170
BATCH = 1000


def rank_labels(policy: Policy, report: Progress) -> int:
    """Replace the stored doubts. Returns how many labels were looked at."""
    from classifiers.quality.doubts import rank_doubts

    parts = split_labels()
    done, total = 0, sum(map(len, parts))
    for part in parts:
        message = _("Checked %(done)s of %(total)s labels") % {
            "done": intcomma(done),
            "total": intcomma(total),
        }
        report(done, total, message)
        labelled = {post.id: (post, label) for ids in batches(part) for post, label in read(ids, policy)}
        ranked = rank_doubts([post for post, _label in labelled.values()], shipped_model)
        doubts = {each.id: to_row(each, *labelled[each.id]) for each in ranked if each.reasons}
        for ids in batches(part):
            store(ids, [doubts[pk] for pk in ids if pk in doubts])
        done += len(part)
    return total


def split_labels() -> list[Sequence[int]]:
    """Post ids in parts of equal size. Posts that start alike share a part, and so do most copies."""
    ordered = labelled_posts().order_by("language", Lower(Left("revision__text", 40)), "pk")
    ids, sizes = array("q"), array("i")
    for pk, length in ordered.values_list("pk", Length("revision__text")).iterator():
        ids.append(pk)
        sizes.append(length + POST_OVERHEAD)
    total = sum(sizes)
    wanted = total / max(ceil(total / PART_CHARACTERS), 1)
    parts: list[Sequence[int]] = []
    start = filled = 0
    for end, size in enumerate(sizes, 1):
        filled += size
        if filled >= wanted or end == len(ids):
            parts.append(ids[start:end])
            start, filled = end, 0
    return parts


def batches(ids: Sequence[int]) -> Iterator[list[int]]:
    return (list(ids[start : start + BATCH]) for start in range(0, len(ids), BATCH))


def shipped_model(language: str) -> "TextClassifier | None":
    version = named_version("fast", language)
    return warm_model(version) if version else None


def read(post_ids: list[int], policy: Policy) -> Iterator[tuple[values.LabelledPost, int]]:
    """Each post with the id of its label."""
    from classifiers.language import detect_languages

    posts = labelled_posts().filter(pk__in=post_ids)
    columns = "pk revision revision__text language flagged score label label__offensive label__origin"
    rows = list(posts.values_list(*columns.split()))
    revisions = [row[1] for row in rows]
    votes = defaultdict(list)
    definite = standing_votes().filter(revision__in=revisions, offensive__isnull=False)
    for revision, vote in definite.values_list("revision", "offensive"):
        votes[revision].append(bool(vote))
    # A model that was trained here has seen these labels, so only a shipped one's score may be used.
    shipped = Prediction.objects.filter(revision__in=revisions, model_version__built_in=True)
    shipped = shipped.exclude(model_version__name="lexicon").order_by("pk")
    scores = dict(shipped.values_list("revision", "score"))
    detected = iter(detect_languages([row[2] for row in rows if not row[3]], policy.default_language))
    for pk, revision, text, language, flagged, score, label, offensive, origin in rows:
        overrode = origin == Label.Origin.DECIDED and flagged not in (None, offensive)
        evidence = (tuple(votes[revision]), score if overrode else None, scores.get(revision))
        yield values.LabelledPost(pk, text, offensive, language or next(detected), *evidence), label


def to_row(doubt: values.Doubt, post: values.LabelledPost, label_id: int) -> Doubt:
    facts: dict[str, dict[str, Any]] = {
        "model": {"score": doubt.score},
        "override": {"score": post.overridden_score},
        "votes": {"against": post.votes.count(not post.offensive), "votes": len(post.votes)},
    }
    reasons = [
        {"kind": each.kind, **facts.get(each.kind, {"posts": each.post_ids})} for each in doubt.reasons
    ]
    return Doubt(
        post_id=cast(int, doubt.id),
        label_id=label_id,
        doubt=doubt.doubt,
        suggested=doubt.suggested,
        reasons=reasons,
    )


def store(post_ids: list[int], doubts: list[Doubt]) -> None:
    with short_transaction():
        # Since they were read, posts may have got other labels or been deleted.
        posts = Post.objects.select_for_update(no_key=True).filter(pk__in=post_ids).order_by("pk")
        current = set(posts.values_list("label", flat=True))
        old = Doubt.objects.filter(post__in=post_ids)
        dismissed = current & set(old.filter(dismissed=True).values_list("label", flat=True))
        old.exclude(label__in=dismissed).delete()
        wanted = current - dismissed
        Doubt.objects.bulk_create(doubt for doubt in doubts if doubt.label_id in wanted)
