"""Runs `flagdesk score` inside this process, so that its models stay warm."""

import io
import json
import tempfile
from collections.abc import Sequence
from typing import Any

from django.core.management import call_command


def score(texts: Sequence[str], *options: str) -> list[dict[str, Any]]:
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        file.writelines(json.dumps({"id": number, "text": text}) + "\n" for number, text in enumerate(texts))
        file.flush()
        call_command("score", file.name, *options, stdout=(output := io.StringIO()))
    return [json.loads(line) for line in output.getvalue().rstrip("\n").split("\n")]
