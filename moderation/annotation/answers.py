"""What a person can say about a post, and when several people have said the same."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from moderation.annotation.models import Vote


class Answer(NamedTuple):
    # None is "cannot tell".
    offensive: bool | None
    category: str = ""
    target: str = ""
    comment: str = ""


def agreed_answer(votes: Sequence[Vote]) -> Answer | None:
    """None unless all agree on offensive or not, and most of those who name a category agree on that."""
    if len({vote.offensive for vote in votes}) != 1:
        return None
    category = majority(vote.category for vote in votes)
    if category is None:
        return None
    return Answer(votes[0].offensive, category, majority(vote.target for vote in votes) or "")


def majority(values: Iterable[str]) -> str | None:
    """The value that more than half of the non-empty ones have; empty if all are."""
    counts = Counter(filter(None, values))
    if not counts:
        return ""
    value, count = counts.most_common(1)[0]
    return value if 2 * count > counts.total() else None
