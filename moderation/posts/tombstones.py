"""The id that an erased post keeps, by which it is recognised when it is sent again."""

import re

from django.utils.crypto import salted_hmac

from moderation.posts.models import Post

MADE_FROM_TEXT = re.compile(r"[0-9a-f]{16}-[0-9]+")


def erased_id(external_id: str) -> str:
    """An id that is a hash of the text would let anyone confirm a guess, so it gets the site's key."""
    if not MADE_FROM_TEXT.fullmatch(external_id):
        return external_id
    return "erased-" + salted_hmac("erased post", external_id, algorithm="sha256").hexdigest()[:32]


def any_erased_ids(source: str) -> bool:
    """One look into the index, which spares most imports the hashing."""
    return Post.objects.filter(source=source, external_id__range=("erased-0", "erased-g")).exists()
