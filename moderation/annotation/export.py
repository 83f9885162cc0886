"""The votes on exported posts, under pseudonyms."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import Any

from django.db.models import F
from django.utils.crypto import salted_hmac

from moderation.annotation.blindness import standing_votes
from moderation.files.labels import LABELS


def votes_for(post_ids: Collection[int]) -> dict[int, list[dict[str, Any]]]:
    """By post, the votes on its current text. A label of None is "cannot tell".

    Comments are left out, as they can give their writer away.
    """
    found = defaultdict(list)
    name_of = cache(pseudonym)
    votes = standing_votes().filter(revision__post__in=post_ids, revision__post__revision=F("revision"))
    rows = votes.order_by("pk").values_list(
        "revision__post", "user", "name", "offensive", "category", "target"
    )
    for post, user, name, offensive, category, target in rows:
        details = {"label": LABELS[offensive], "category": category or None, "target": target or None}
        found[post].append({"annotator": name_of(user, name), **details})
    return dict(found)


def pseudonym(user_id: int | None, name: str) -> str:
    """The same in every export of this site, and not to be worked out without its secret key."""
    return "annotator-" + salted_hmac("annotator", f"{user_id}:{name}", algorithm="sha256").hexdigest()[:10]
