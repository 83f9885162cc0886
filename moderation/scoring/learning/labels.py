"""Which stored labels train a model, and which are held out to test it."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from django.db.models import Count, QuerySet

from classifiers.values import Example
from moderation.posts.models import Post
from moderation.posts.queries import labelled_posts, last_label_id
from moderation.scoring.examples import BATCH, with_languages

# The newest labels that each recipe takes, so that training ends however many there are.
MOST_LABELS = {"default": 10_000, "fast": 50_000, "haua": 20_000, "hitachi": 10_000}
MOST_HELD_OUT = 5000
# A class this rare keeps more than its share.
RARE_CLASS = 100
LATEST_COUNTED = 100_000


class Labelled(NamedTuple):
    revision_id: int
    example: Example


def label_counts() -> tuple[dict[str, Counter[bool]], bool]:
    """By language and class among the latest labels, and whether there are older ones."""
    oldest = last_label_id() - LATEST_COUNTED
    rows = labelled_posts().filter(label__gt=oldest).values_list("language", "label__offensive")
    counts: dict[str, Counter[bool]] = defaultdict(Counter)
    for language, offensive, count in rows.annotate(Count("pk")):
        counts[language][offensive] = count
    return counts, oldest > 0


def training_examples(language: str, recipe: str) -> list[Example]:
    return [each.example for each in selection(language, False, MOST_LABELS[recipe])]


def held_out_posts(language: str) -> list[Labelled]:
    return selection(language, True, MOST_HELD_OUT)


def selection(language: str, held_out: bool, most: int) -> list[Labelled]:
    """About `most` of the newest, class by class, since an imported file may be sorted by its labels."""
    posts = labelled_posts().filter(language__in=(language, ""))
    counts = dict(posts.values_list("label__offensive").annotate(Count("pk")))
    chosen: list[Labelled] = []
    for offensive, count in counts.items():
        share = max(math.ceil(most * count / sum(counts.values())), RARE_CLASS)
        chosen += islice(newest_first(posts.filter(label__offensive=offensive), language, held_out), share)
    return sorted(chosen, key=lambda each: each.revision_id)


def newest_first(posts: QuerySet[Post], language: str, held_out: bool) -> Iterator[Labelled]:
    """Each post's current label, with the text that it was given to."""
    from classifiers.comparison import is_held_out

    columns = ("label__revision__text", "label__offensive", "label__category", "label__revision", "label")
    rows = posts.order_by("-label").values_list("language", *columns)
    before = last_label_id() + 1
    while batch := list(rows.filter(label__lt=before)[:BATCH]):
        before = batch[-1][-1]
        side = [row for row in batch if row[1] and is_held_out(row[1]) == held_out]
        for found, text, offensive, category, revision_id, _ in with_languages(side):
            if found == language:
                yield Labelled(revision_id, Example(text, offensive, category or None))
