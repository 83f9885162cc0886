"""Finds the queued copies of a post, so that a flood can be decided at once."""

import re
from itertools import combinations

from django.db.models import Q
from rapidfuzz import fuzz

from moderation.posts.models import Post
from moderation.posts.prepared import Prepared
from moderation.posts.search import revisions_with, search_query, words_of
from moderation.review.finding import Index, among, unindexed
from moderation.review.queue import COUNT_LIMIT, QUEUE_ORDER

MIN_SIMILARITY = 88
COMPARED_CHARACTERS = 2000
ARRIVED_NEARBY, QUICKLY_COMPARED = 20_000, 100
# Floods vary the people, links and numbers that they mention, and stretch letters.
VARYING = re.compile(r"@\w+|https?://\S+|\bURL\b|\b\d+\b")
STRETCHED = re.compile(r"(.)\1+")

QUEUED_TEXTS = Post.objects.filter(unindexed(QUEUE_ORDER.present)).values_list("pk", "revision__text")
WITH_WORDS = Prepared(
    lambda query, lowest, highest: QUEUED_TEXTS.filter(
        among(Index("revision_id", revisions_with(query, lowest, highest)))
    )
)
WITH_TEXT = Prepared(
    lambda text, lowest, highest: QUEUED_TEXTS.filter(
        unindexed(Q(revision__text=text)), revision__gte=lowest, revision__lte=highest
    )
)


def gist(text: str) -> str:
    return STRETCHED.sub(r"\1", " ".join(re.findall(r"\w+", VARYING.sub(" ", text).lower())))


def count_copies(post: Post) -> int:
    """A quick count for the review screen. A flood's posts arrive at about the same time."""
    near = range(post.current_id - ARRIVED_NEARBY, post.current_id + ARRIVED_NEARBY)
    return len(similar_posts(post, near, QUICKLY_COMPARED))


def similar_posts(post: Post, near: range = range(2**62), most: int = COUNT_LIMIT - 1) -> list[int]:
    """The ids of the other queued posts whose text is identical or nearly so."""
    text = post.current.text
    longest = sorted(words_of(VARYING.sub(" ", text)) or words_of(text), key=len, reverse=True)[:4]
    # Words of one or two letters are in too many posts to tell anything.
    if words := [word for word in longest if len(word) > 2] or longest:
        # A near copy keeps all but one of the longest words. One word alone would find too many.
        alternatives = list(combinations(words, len(words) - 1)) if len(words) > 2 else [tuple(words)]
        candidates = WITH_WORDS.rows(
            search_query(alternatives, starts=False), near.start, near.stop, limit=most + 1
        )
    else:
        candidates = WITH_TEXT.rows(text, near.start, near.stop, limit=most + 1)
    own = gist(text)
    return [
        pk
        for pk, other in candidates
        if pk != post.pk
        and (other == text or (own and len(text) <= COMPARED_CHARACTERS and is_near(own, gist(other))))
    ][:most]


def is_near(one: str, other: str) -> bool:
    return bool(fuzz.ratio(one, other, score_cutoff=MIN_SIMILARITY))
