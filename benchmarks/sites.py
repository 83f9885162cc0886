"""A throw-away site inside the benchmark's own process."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import django


@contextmanager
def fresh_site(starting_model: str = "default") -> Iterator[None]:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            FLAGDESK_HOME=home,
            DATABASE_URL="",
            REDIS_URL="",
            FLAGDESK_STARTING_MODEL=starting_model,
            DJANGO_SETTINGS_MODULE="moderation.site.settings",
        )
        django.setup()
        from moderation.site.schema import prepare_schema

        prepare_schema(upgrade=True)
        yield
