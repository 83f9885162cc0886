"""Fills a site with many scored and decided posts, far quicker than importing and scoring them would.

The texts are Davidson's tweets over and over, with their real hits; all else is made up (seeded).
A tenth of the posts are flagged and half of those decided; 1 in 200 of the others is spot-checked.
"""

import csv
import random
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Model

from moderation.accounts.models import AuditEntry, Role, User
from moderation.api.models import FeedEntry
from moderation.curation.current import current_version, matcher_for
from moderation.posts.bulk import insert_rows
from moderation.posts.models import Import, Label, OutcomeEvent, Post, Revision
from moderation.posts.policy import current_policy
from moderation.review.models import Decision, SpotCheck
from moderation.scoring.catalogue import active_version
from moderation.scoring.models import Hit, Prediction

BATCH = 20_000
LAST_DAY = datetime.now(UTC)
DAYS = 100
CATEGORIES = ["insult"] * 60 + ["profanity"] * 30 + ["abuse"] * 9 + ["threat"]
# For each table, the columns that differ from row to row.
COLUMNS: dict[type[Model], str] = {
    Revision: "id post text author created_at",
    Post: "id external_id revision source imported_with language thread posted_at created_at score flagged "
    "predicted_category label outcome hold_reason held_at queue_at",
    Prediction: "id revision score flagged category created_at",
    Hit: "id revision term start end score",
    Label: "id revision offensive category created_at",
    SpotCheck: "id revision created_at",
    Decision: "id post revision prediction label kind outcome category held_at created_at",
    OutcomeEvent: "id post revision outcome at",
    FeedEntry: "id event source",
    AuditEntry: "id subject",
}


def fill(data: Path, posts: int) -> None:
    with (data / "davidson" / "labeled_data.csv").open(newline="", encoding="utf-8") as file:
        texts = [row["tweet"] for row in csv.DictReader(file)]
    lot = random.Random(0)
    lot.shuffle(texts)
    find = matcher_for("en", current_version()).find
    tweets = [(text, [(hit.term, hit.start, hit.end, hit.score) for hit in find(text)]) for text in texts]
    current_policy()
    moderator = User.objects.create(username="moderator", role=Role.MODERATOR)
    Import.objects.create(file_name="archive.csv", source="archive", status="done", added=posts // 2)
    shared = [
        Post(scoring_due_at=None),
        Prediction(model_version=active_version("en")),
        Hit(lexicon_version=current_version()),
        Label(origin="decided", created_by=moderator),
        SpotCheck(probability=0.005),
        Decision(moderator=moderator, origin="model", previous_outcome="held", hold_reason="flagged"),
        OutcomeEvent(previous="pending", cause="scoring", published=True),
        AuditEntry(actor=moderator, action="decide"),
    ]
    templates = {model: model() for model in COLUMNS} | {type(row): row for row in shared}
    # Checking the keys would take as long as all the rest.
    with connection.constraint_checks_disabled():
        if connection.vendor == "postgresql":
            connection.cursor().execute("SET session_replication_role = replica")
        for start in range(0, posts, BATCH):
            with transaction.atomic():
                rows: dict[type[Model], list[tuple[Any, ...]]] = defaultdict(list)
                for pk in range(start + 1, min(start + BATCH, posts) + 1):
                    for model, row in rows_of(pk, pk / posts, *tweets[pk % len(tweets)], lot):
                        rows[model].append(row)
                for model, columns in COLUMNS.items():
                    insert_rows(templates[model], columns.split(), rows[model])
    if connection.vendor == "postgresql":
        sequences = connection.ops.sequence_reset_sql(no_style(), list(COLUMNS))
        # Autovacuum would do the last by itself within minutes.
        for statement in [*sequences, "RESET session_replication_role", "VACUUM ANALYZE"]:
            connection.cursor().execute(statement)


def rows_of(
    pk: int, progress: float, text: str, hits: list[Any], lot: random.Random
) -> list[tuple[type[Model], tuple[Any, ...]]]:
    posted = LAST_DAY - timedelta(days=DAYS * (1 - progress))
    at = connection.ops.adapt_datetimefield_value(posted)
    flagged = lot.random() < 0.1
    score, category = (lot.random() + flagged) / 2, lot.choice(CATEGORIES)
    rows: list[tuple[type[Model], tuple[Any, ...]]] = [
        (Hit, (100 * pk + n, pk, *hit)) for n, hit in enumerate(hits)
    ]
    label, state = None, ("cleared", "", None, None)
    if lot.random() < (0.5 if flagged else 0.005):
        offensive = lot.random() < (0.8 if flagged else 0.05)
        label, state = pk, ("removed" if offensive else "kept", "", None, None)
        kind, given = "accept" if offensive == flagged else "override", category if offensive else ""
        rows += [
            (Label, (pk, pk, offensive, given, at)),
            (
                AuditEntry,
                (
                    pk,
                    f"post {pk}",
                ),
            ),
        ]
        rows += [(Decision, (pk, pk, pk, pk, pk, kind, state[0], given, at, at))]
        rows += [] if flagged else [(SpotCheck, (pk, pk, at))]
    elif flagged:
        queue_at = connection.ops.adapt_datetimefield_value(posted - timedelta(hours=12 * score))
        state = ("held", "flagged", at, queue_at)
    origin = ("archive", 1) if progress <= 0.5 else ("forum", None)
    place = ("de" if pk % 20 == 0 else "en", f"thread{pk // 30}", at, at)
    return [
        *rows,
        (Revision, (pk, pk, f"{text} #{pk}", f"user{pk % 2000}", at)),
        (Post, (pk, str(pk), pk, *origin, *place, score, flagged, category, label, *state)),
        (Prediction, (pk, pk, score, flagged, category, at)),
        (OutcomeEvent, (pk, pk, pk, state[0], at)),
        (FeedEntry, (pk, pk, origin[0])),
    ]
