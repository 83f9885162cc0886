"""The sample posts. Storing them is all that `up` waits for; `history` follows in a job."""

import json
from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.annotation.sample import add_sample_labels
from moderation.files.posts import FilePost
from moderation.posts.intake import store_posts
from moderation.posts.models import Post

SOURCE = "sample-data"
SPAN = timedelta(days=27)


def sample_records() -> list[dict[str, Any]]:
    """`expected` is the label that a record was written to have."""
    lines = Path(__file__).with_name("posts.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def sample_posts() -> QuerySet[Post]:
    """Not those of a file that happens to have the source's name."""
    own = Post.objects.filter(source=SOURCE, external_id__range=("demo-001", "demo-999"))
    return own.filter(imported_with=None)


def expected_labels() -> dict[int, str]:
    """By the stored post's id, "NOT" or a category's key."""
    expected = {record["id"]: record["expected"] for record in sample_records()}
    rows = sample_posts().order_by("external_id").values_list("pk", "external_id")
    return {pk: expected[name] for pk, name in rows if name in expected}


def for_votes(expected: dict[int, str]) -> dict[int, str]:
    """Three in ten go to the sample annotators."""
    return {pk: label for number, (pk, label) in enumerate(expected.items()) if number % 10 in (1, 4, 8)}


@action(Role.ADMIN)
def add_sample_posts(actor: User | None) -> None:
    if Post.objects.filter(source=SOURCE).exists():
        return
    records = sample_records()
    times = posting_times(records)
    posts = [
        FilePost(row, time=times[record["id"]], **{key: record[key] for key in record.keys() - {"expected"}})
        for row, record in enumerate(sorted(records, key=lambda record: times[record["id"]]))
    ]
    store_posts(SOURCE, posts)
    add_sample_labels(for_votes(expected_labels()))
    audit(actor, "add_sample_posts", SOURCE, posts=len(posts))


def posting_times(records: list[dict[str, Any]]) -> dict[str, datetime]:
    """The German posts and the others each fill the same weeks, in their order."""
    groups = defaultdict(list)
    for record in records:
        groups[record["language"] == "de"].append(record["id"])
    latest = timezone.now() - timedelta(minutes=20)
    return {
        name: latest - SPAN * (place / len(names)) ** 1.5
        for names in groups.values()
        for place, name in enumerate(reversed(names))
    }
