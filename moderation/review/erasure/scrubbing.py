"""Clears erased words out of the database's files, where they outlive their rows."""

from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import OperationalError, connection

from moderation.curation.vector_files import forget_encoded_words

# SQLite's writers wait while its file is rewritten, so a large site gathers its erasures first.
BYTES_IN_STEP, PAUSE_PER_STEP = 10_000_000, timedelta(seconds=100)


def pause_before_scrub() -> timedelta:
    if connection.vendor == "postgresql":
        return timedelta(minutes=10)
    return PAUSE_PER_STEP * (Path(connection.settings_dict["NAME"]).stat().st_size // BYTES_IN_STEP)


def scrub() -> None:
    # The copy that `migrate` makes holds the words too.
    (settings.FLAGDESK_HOME / "before-upgrade.zip").unlink(missing_ok=True)
    forget_encoded_words()
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # The planner's statistics hold sample values too.
            cursor.execute("VACUUM (ANALYZE)")
            return
        # The search index keeps a deleted text's words until its segments are merged.
        cursor.execute("INSERT INTO posts_search(posts_search) VALUES ('optimize')")
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        if cursor.fetchone()[0]:
            raise OperationalError("A long reader kept the write-ahead log from being emptied.")
