"""Counts each term's hits and how often people upheld them."""

from django.db import transaction
from django.db.models import Count, F, Q
from django.utils import timezone

from lexicon.expansion import to_bin
from moderation.curation.current import current_version
from moderation.curation.models import LexiconVersion, Term
from moderation.posts.bulk import update_rows
from moderation.posts.models import Label
from moderation.scoring.models import Hit

FEWEST_JUDGED = 5
FIELDS = ["posts", "judged", "upheld", "suggested_score"]


def suggested_score(score: float, judged: int, upheld: int) -> float | None:
    """The upheld share's bin, if the score is further off than half a bin and the largest standard error."""
    if judged < FEWEST_JUDGED or abs(upheld / judged - score) <= 0.125 + 0.5 / judged**0.5:
        return None
    return to_bin(upheld / judged)


def count_hits() -> None:
    version = current_version()
    judged = Q(revision__post__label__origin__in=set(Label.Origin) - {Label.Origin.SUGGESTED})
    hits = Hit.objects.filter(revision__post__revision=F("revision"))
    rows = hits.values_list("revision__post__language", "term").annotate(
        posts=Count("revision", distinct=True),
        judged=Count("revision", filter=judged, distinct=True),
        upheld=Count("revision", filter=judged & Q(revision__post__label__offensive=True), distinct=True),
    )
    counts = {(language, text): rest for language, text, *rest in rows}
    changed = []
    for pk, language, text, score, *stored in Term.objects.values_list(
        "pk", "language", "text", "score", *FIELDS
    ):
        posts, labelled, upheld = counts.get((language, text), (0, 0, 0))
        values = [posts, labelled, upheld, suggested_score(score, labelled, upheld)]
        if values != stored:
            changed.append(Term(pk=pk, **dict(zip(FIELDS, values, strict=True))))
    with transaction.atomic():
        update_rows(changed, FIELDS)
        LexiconVersion.objects.filter(pk=version.pk).update(counted_at=timezone.now())
