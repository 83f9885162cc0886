"""Full-text search over revisions: FTS5 on SQLite, a GIN index on PostgreSQL."""

import re
from collections.abc import Sequence
from typing import Any

from django.db import connection, connections
from django.db.models.expressions import RawSQL

MAX_WORDS = 20

# Splitting on all but letters and digits first keeps PostgreSQL from treating links and tags as one word.
WORDS_IN_POSTGRES = "to_tsvector('simple', regexp_replace(text, '[^[:alnum:]]+', ' ', 'g'))"
FORGET = "INSERT INTO posts_search(posts_search, rowid, text) VALUES ('delete', old.id, old.text);"
LEARN = "INSERT INTO posts_search(rowid, text) VALUES (new.id, new.text);"
INDEX = {
    "postgresql": [
        f"CREATE INDEX IF NOT EXISTS posts_search ON posts_revision USING gin ({WORDS_IN_POSTGRES})"
    ],
    "sqlite": [
        "CREATE VIRTUAL TABLE IF NOT EXISTS posts_search USING fts5(text, content=posts_revision, "
        "content_rowid=id, tokenize='unicode61 remove_diacritics 0', detail=none, columnsize=0)",
        f"CREATE TRIGGER IF NOT EXISTS posts_search_insert AFTER INSERT ON posts_revision BEGIN {LEARN} END",
        f"CREATE TRIGGER IF NOT EXISTS posts_search_delete AFTER DELETE ON posts_revision BEGIN {FORGET} END",
        "CREATE TRIGGER IF NOT EXISTS posts_search_update AFTER UPDATE OF text ON posts_revision "
        f"BEGIN {FORGET} {LEARN} END",
    ],
}


def create_index(using: str, **signal: Any) -> None:
    """Runs after every migration, because SQLite loses triggers when Django rebuilds their table."""
    database = connections[using]
    if "posts_revision" in database.introspection.table_names():
        with database.cursor() as cursor:
            for statement in INDEX[database.vendor]:
                cursor.execute(statement)


def words_of(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"[^\W_]+", text.lower())))


def posts_with(alternatives: Sequence[Sequence[str]]) -> RawSQL:
    """The ids of the posts whose text has every word of one alternative, as a word or a word's start."""
    if connection.vendor == "sqlite":
        query = " OR ".join(" ".join(f'"{word}"*' for word in words[:MAX_WORDS]) for words in alternatives)
        found = "r.id IN (SELECT rowid FROM posts_search(%s))"
    else:
        query = " | ".join(" & ".join(f"'{word}':*" for word in words[:MAX_WORDS]) for words in alternatives)
        found = f"{WORDS_IN_POSTGRES} @@ to_tsquery('simple', %s)"
    current = "posts_revision r JOIN posts_post p ON p.id = r.post_id AND p.revision_id = r.id"
    return RawSQL(f"SELECT r.post_id FROM {current} WHERE {found}", [query])
