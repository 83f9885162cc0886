"""What platforms write. The actor is the site itself, and the audit entry names the key."""

from collections import Counter
from collections.abc import Sequence

from moderation.accounts.audit import action, audit
from moderation.accounts.models import ApiKey, Role
from moderation.files.labels import Label as FileLabel
from moderation.files.posts import FilePost
from moderation.posts import states
from moderation.posts.intake import Stored, store_posts
from moderation.posts.models import Label


@action(Role.ADMIN)
def submit_posts(actor: None, key: ApiKey, source: str, posts: Sequence[FilePost]) -> list[Stored]:
    stored = store_posts(source, posts)
    if changes := Counter(str(each.change) for each in stored if each.change != "unchanged"):
        audit(actor, "submit_posts", source, key=key.name, **changes)
    return stored


@action(Role.ADMIN)
def suggest_label(actor: None, key: ApiKey, source: str, record: FilePost, suggested: FileLabel) -> None:
    """A suggestion is always recorded, but becomes the post's label only in place of another suggestion."""
    (stored,) = store_posts(source, [record])
    with states.changing([stored.post_id], "suggestion") as (post,):
        fields = {"offensive": suggested.offensive, "category": suggested.category or ""}
        earlier = Label.objects.filter(revision=post.current_id, origin=Label.Origin.SUGGESTED)
        if post.erased_at or earlier.order_by("pk").values(*fields).last() == fields:
            return
        label = Label.objects.create(revision_id=post.current_id, origin=Label.Origin.SUGGESTED, **fields)
        if not post.judgement:
            post.label = label
    audit(actor, "suggest_label", f"post {post.pk}", key=key.name, **fields)
