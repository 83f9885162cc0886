"""Stores a batch of posts, for imports and the API."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from moderation.files.posts import FilePost
from moderation.posts import states
from moderation.posts.bulk import update_rows
from moderation.posts.models import Label, Post, Revision


@transaction.atomic
def store_posts(source: str, records: Sequence[FilePost]) -> list[Post]:
    """Add new posts and apply edits; the sweep then has them scored. Returns the new posts."""
    stored = Post.objects.filter(source=source, external_id__in=[record.id for record in records])
    known = {post.external_id: post for post in stored.select_related("revision")}
    new = [record for record in records if record.id not in known]
    posts = Post.objects.bulk_create(
        Post(
            source=source,
            external_id=record.id,
            language=record.language or "",
            language_given=bool(record.language),
            posted_at=record.time or timezone.now(),
            thread=record.thread or "",
            parent=record.parent or "",
            link=record.link or "",
            extra=record.extra,
        )
        for record in new
    )
    revisions = Revision.objects.bulk_create(
        Revision(post=post, text=record.text, author=record.author or "")
        for post, record in zip(posts, new, strict=True)
    )
    for post, revision, record in zip(posts, revisions, new, strict=True):
        post.revision = revision
        if label := record.label:
            post.label = Label.objects.create(
                revision=revision,
                offensive=label.offensive,
                category=label.category or "",
                target=label.target or "",
                origin=Label.Origin.IMPORTED,
            )
    update_rows(posts, ["revision", "label"])

    edits = {known[r.id].pk: r for r in records if r.id in known and known[r.id].current.text != r.text}
    with states.changing(edits, "edit") as edited:
        for post in edited:
            record = edits[post.pk]
            states.reopen(
                post, Revision.objects.create(post=post, text=record.text, author=record.author or "")
            )
    return posts
