"""What is shown around a post to help judge it: only words, never anyone's verdict on them."""

from typing import Any

from moderation.posts.models import Post

THREAD_POSTS = 3


def context_of(post: Post) -> dict[str, Any]:
    others = Post.objects.filter(source=post.source, erased_at=None).select_related("revision")
    parent = others.filter(external_id=post.parent).first() if post.parent else None
    earlier = (
        others.filter(thread=post.thread, pk__lt=post.pk).exclude(external_id=post.parent).order_by("-pk")
    )
    return {"parent": parent, "earlier": list(earlier[:THREAD_POSTS])[::-1] if post.thread else []}
