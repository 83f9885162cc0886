"""Finds the queued copies of a post, so that a flood can be decided at once."""

import re
from itertools import combinations

from rapidfuzz import fuzz

from moderation.posts.models import Post
from moderation.posts.search import posts_with, words_of
from moderation.review.queue import COUNT_LIMIT, queued

MIN_SIMILARITY = 88
COMPARED_CHARACTERS = 2000
# Floods vary the people, links and numbers that they mention, and stretch letters.
VARYING = re.compile(r"@\w+|https?://\S+|\bURL\b|\b\d+\b")
STRETCHED = re.compile(r"(.)\1+")


def gist(text: str) -> str:
    return STRETCHED.sub(r"\1", " ".join(re.findall(r"\w+", VARYING.sub(" ", text).lower())))


def similar_posts(post: Post) -> list[int]:
    """The ids of the other queued posts whose text is identical or nearly so."""
    text = post.current.text
    others = queued(Post.objects.exclude(pk=post.pk)).order_by()
    words = sorted(words_of(VARYING.sub(" ", text)), key=len, reverse=True)[:4]
    if not words:
        return list(others.filter(revision__text=text).values_list("pk", flat=True)[: COUNT_LIMIT - 1])
    # A near copy keeps all but one of the longest words.
    candidates = others.filter(pk__in=posts_with(list(combinations(words, max(len(words) - 1, 1)))))
    own = gist(text)
    return [
        pk
        for pk, other in candidates.values_list("pk", "revision__text")[: COUNT_LIMIT - 1]
        if other == text or (len(text) <= COMPARED_CHARACTERS and is_near(own, gist(other)))
    ]


def is_near(one: str, other: str) -> bool:
    return bool(fuzz.ratio(one, other, score_cutoff=MIN_SIMILARITY))
