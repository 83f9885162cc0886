"""Unlabelled posts, from a file or the site, scored by a committee of models."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from django.db.models import Q

from classifiers.hitachi.committee import pool_scores
from moderation.files.errors import OnBad
from moderation.files.posts import IGNORE_LABELS_AND_TIMES, read_posts
from moderation.posts.models import Label, Post
from moderation.scoring.examples import BATCH, with_languages

if TYPE_CHECKING:
    from classifiers.base import TextClassifier

Record = dict[str, object]


def file_posts(path: Path, language: str, on_bad: OnBad) -> Iterator[Record]:
    for post in read_posts(path, IGNORE_LABELS_AND_TIMES, on_bad):
        if post.language in (None, language):
            yield {"id": post.id, "text": post.text}


def unlabelled_posts(language: str) -> Iterator[Record]:
    """Read in short queries, since scoring may take hours."""
    posts = Post.objects.filter(Q(label=None) | Q(label__origin=Label.Origin.SUGGESTED), erased_at=None)
    columns = (
        posts.filter(language__in=(language, ""))
        .order_by("pk")
        .values_list("language", "revision__text", "source", "external_id", "pk")
    )
    last = 0
    while rows := list(columns.filter(pk__gt=last)[:BATCH]):
        last = rows[-1][-1]
        for found, text, source, external_id, _ in with_languages(rows):
            if found == language:
                yield {"id": external_id, "source": source, "text": text}


def judged(posts: Iterable[Record], members: Sequence["TextClassifier"]) -> Iterator[list[Record]]:
    """The posts in batches, each with its `average` and `std`."""
    posts = iter(posts)
    while batch := list(islice(posts, BATCH)):
        texts = [str(post["text"]) for post in batch]
        rows = pool_scores(texts, [member.predict_proba(texts)[:, 1] for member in members])
        yield [
            post | {"average": round(row.average, 6), "std": round(row.std, 6)}
            for post, row in zip(batch, rows, strict=True)
        ]
