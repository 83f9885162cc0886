"""Posts as the rows of a list."""

from collections import defaultdict
from collections.abc import Sequence

from lexicon import terms
from moderation.posts.models import Post
from moderation.posts.prepared import Prepared
from moderation.scoring.highlight import highlight
from moderation.scoring.models import Hit

EXCERPT_CHARACTERS = 320
LISTED_FIELDS = [
    *("source", "external_id", "language", "posted_at", "erased_at", "outcome", "hold_reason"),
    *("score", "flagged", "predicted_category", "revision__text", "revision__author"),
    *("label__offensive", "label__category", "label__target"),
]
HITS = Prepared(
    lambda ids: Hit.objects.filter(revision__in=ids, end__lte=EXCERPT_CHARACTERS).values_list(
        "revision", "start", "end", "term", "score"
    )
)


def listed_posts(ids: Sequence[int]) -> list[Post]:
    """In the order given, for review/rows.html."""
    posts = Post.objects.select_related("revision", "label").only(*LISTED_FIELDS).in_bulk(ids)
    return [posts[pk] for pk in ids if pk in posts]


def excerpts(posts: Sequence[Post]) -> list[tuple[Post, str]]:
    """Each post with the start of its text, hits marked."""
    hits = defaultdict(list)
    for revision, *hit in HITS.rows([post.revision_id for post in posts]):
        hits[revision].append(terms.Hit(*hit))
    return [(post, highlight(shorten(post.current.text), hits[post.current_id])) for post in posts]


def shorten(text: str) -> str:
    return text if len(text) <= EXCERPT_CHARACTERS else text[:EXCERPT_CHARACTERS] + "…"
