import json
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.utils import timezone

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.files.posts import FilePost
from moderation.posts.intake import store_posts
from moderation.posts.models import Post

SOURCE = "sample-data"
GAP = timedelta(minutes=97)


def sample_records() -> list[dict[str, Any]]:
    """`expected` is the label that a record was written to have."""
    lines = Path(__file__).with_name("posts.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


@action(Role.ADMIN)
def add_sample_posts(actor: User | None) -> None:
    if Post.objects.filter(source=SOURCE).exists():
        return
    records = sample_records()
    start = timezone.now() - GAP * len(records)
    posts = [
        FilePost(row, time=start + GAP * row, **{key: record[key] for key in record.keys() - {"expected"}})
        for row, record in enumerate(records)
    ]
    store_posts(SOURCE, posts)
    audit(actor, "add_sample_posts", SOURCE, posts=len(posts))
