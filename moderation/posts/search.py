"""Full-text search over revisions: FTS5 on SQLite, a GIN index on PostgreSQL."""

import re
from collections.abc import Sequence
from typing import Any

from django.db import connection, connections
from django.db.models import Q
from django.db.models.expressions import RawSQL

MAX_WORDS = 20

# SQLite takes characters newer than Unicode 6.1 for letters: many emoji, and the marks around a mention.
SEPARATORS = "".join(
    character
    for character in map(chr, [*range(0x2000, 0x2C00), *range(0x1F000, 0x1FB00)])
    if not character.isalnum()
)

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
        "content_rowid=id, detail=none, columnsize=0, "
        f"tokenize=\"unicode61 remove_diacritics 0 separators '{SEPARATORS}'\")",
        f"CREATE TRIGGER IF NOT EXISTS posts_search_insert AFTER INSERT ON posts_revision BEGIN {LEARN} END",
        f"CREATE TRIGGER IF NOT EXISTS posts_search_delete AFTER DELETE ON posts_revision BEGIN {FORGET} END",
        "CREATE TRIGGER IF NOT EXISTS posts_search_update AFTER UPDATE OF text ON posts_revision "
        f"BEGIN {FORGET} {LEARN} END",
    ],
}
SEARCH = {
    "postgresql": f"SELECT id FROM posts_revision WHERE {WORDS_IN_POSTGRES} @@ to_tsquery('simple', %s) "
    "AND id BETWEEN %s AND %s",
    "sqlite": "SELECT rowid FROM posts_search WHERE posts_search MATCH %s AND rowid BETWEEN %s AND %s",
}
# A word, the mark for a word's start, "and" and "or".
SYNTAX = {"postgresql": ("'{}'", ":*", " & ", " | "), "sqlite": ('"{}"', "*", " AND ", " OR ")}


def create_index(using: str, **signal: Any) -> None:
    """Runs after every migration, because SQLite loses triggers when Django rebuilds their table."""
    database = connections[using]
    if "posts_revision" in database.introspection.table_names():
        with database.cursor() as cursor:
            for statement in INDEX[database.vendor]:
                cursor.execute(statement)


def words_of(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"[^\W_]+", text.lower())))


def search_query(alternatives: Sequence[Sequence[str]], starts: bool) -> str:
    """For texts that have every word of one alternative. With `starts`, a longer word will do."""
    word, start, both, either = SYNTAX[connection.vendor]
    term = word + start if starts else word
    return either.join(both.join(map(term.format, words[:MAX_WORDS])) for words in alternatives)


def revisions_with(query: str, lowest: int = 0, highest: int = 2**62) -> RawSQL:
    """The ids, between these two, of the revisions that a `search_query` finds."""
    return RawSQL(SEARCH[connection.vendor], [query, lowest, highest])


def has_words(words: Sequence[str]) -> Q:
    """Tests a post's text for what `revisions_with` looks up."""
    tests = Q()
    for word in words[:MAX_WORDS]:
        # The plain test spares most texts the slow one. SQLite's ignores case only in ASCII.
        tests &= Q(revision__text__icontains=max(re.split(r"[^a-z0-9]", word), key=len))
        tests &= Q(revision__text__iregex=rf"(^|\W|_){word}")
    return tests
