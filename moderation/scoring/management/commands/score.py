from argparse import ArgumentParser
from itertools import islice
from pathlib import Path
from typing import Any

import orjson
from django.core.management import BaseCommand, CommandError

from moderation.files.errors import BadRow
from moderation.files.posts import IGNORE_LABELS_AND_TIMES, read_posts
from moderation.scoring.console import progress_lines
from moderation.scoring.records import as_record
from moderation.scoring.scorer import Scorer

BATCH = 1000


class Command(BaseCommand):
    help = "Score a file's posts without storing them. Prints JSON Lines in input order."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--language", type=str.lower, help="such as en or de (default: detect it)")
        parser.add_argument(
            "--model", help="default, fast, lexicon or a trained model (default: the active one)"
        )
        parser.add_argument("--explain", action="store_true", help="add the spans that drove each score")

    def handle(
        self, *, file: Path, language: str | None, model: str | None, explain: bool, **options: Any
    ) -> None:
        scorer = Scorer(model, downloads=progress_lines(self.stderr))
        if language and scorer.version_for(language) is None:
            raise CommandError(f"There is no {model or 'active'} model for the language {language!r}.")
        bad_rows: list[BadRow] = []
        posts = read_posts(file, IGNORE_LABELS_AND_TIMES, bad_rows.append)
        while batch := list(islice(posts, BATCH)):
            languages = [language or post.language for post in batch]
            verdicts = scorer.score([post.text for post in batch], languages, explain)
            records = (
                as_record(post.id, verdict, explain) for post, verdict in zip(batch, verdicts, strict=True)
            )
            self.stdout.write(b"\n".join(map(orjson.dumps, records)).decode())
        if bad_rows:
            self.stderr.write("\n".join(map(str, bad_rows)))
            raise CommandError(f"{len(bad_rows)} rows could not be read; all others were scored.")
