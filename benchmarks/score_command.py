"""Runs `flagdesk score` inside this process, so that its models stay warm."""

import io
import json
import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.core.management import call_command

from moderation.site.cli import run


@contextmanager
def fresh_site() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("FLAGDESK_STARTING_MODEL", None)
        os.environ.update(
            FLAGDESK_HOME=home, DATABASE_URL="", DJANGO_SETTINGS_MODULE="moderation.site.settings"
        )
        run(["fetch_models"])
        yield


def score(texts: Sequence[str], *options: str) -> list[dict[str, Any]]:
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.writelines(json.dumps({"id": number, "text": text}) + "\n" for number, text in enumerate(texts))
        file.flush()
        call_command("score", file.name, *options, stdout=(output := io.StringIO()))
    return [json.loads(line) for line in output.getvalue().rstrip("\n").split("\n")]
