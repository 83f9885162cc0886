"""Finds the posts that a change of terms can affect.

No index can find a disguised word, so every text is read, but only for the changed terms.
"""

from collections.abc import Iterable, Iterator
from itertools import compress

from lexicon.matcher import Matcher
from lexicon.terms import Term
from moderation.curation.values import Change
from moderation.posts.models import Post

IDS_IN_STEP = 2_000
# Up to here a scan is quick enough for a page to wait for it.
FEW_POSTS = 3_000


def affected(changes: Iterable[Change], language: str, highest: int) -> Iterator[tuple[list[int], int]]:
    """From the id `highest` down, step by step: the posts' ids, and the highest id still to be read."""
    terms = {
        Term(term.text, mode=term.mode)
        for change in changes
        for term in (change.before, change.after)
        if term
    }
    matcher = Matcher(terms, language)
    # A post that has no language yet may be with a worker right now.
    posts = Post.objects.filter(language__in=[language, ""])
    while highest > 0:
        left = max(highest - IDS_IN_STEP, 0)
        texts = dict(posts.filter(pk__gt=left, pk__lte=highest).values_list("pk", "revision__text"))
        yield list(compress(texts, matcher.find_all(list(texts.values())))), left
        highest = left
