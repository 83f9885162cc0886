"""The post that a report or an appeal is about."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from moderation.accounts.refusals import Conflict, Refusal
from moderation.posts import states
from moderation.posts.models import Post


@contextmanager
def changing_one(post_id: int, cause: str) -> Iterator[Post]:
    with states.changing([post_id], cause) as posts:
        if not posts:
            raise Refusal(_("There is no such post."))
        if posts[0].erased_at:
            raise Conflict(_("This post has been erased."))
        yield posts[0]
