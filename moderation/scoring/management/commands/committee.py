from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from moderation.files.errors import BadRow
from moderation.files.writers import jsonl_chunks
from moderation.scoring.catalogue import BUILT_IN, languages_of
from moderation.scoring.console import progress_lines
from moderation.scoring.examples import file_examples
from moderation.scoring.research.named import check_language, named_model
from moderation.scoring.research.options import comma_separated

POSTS_PER_REPORT = 10_000


class Command(BaseCommand):
    help = (
        "Let several models score unlabelled posts; without FILE, the site's own. "
        "Prints JSON Lines with each post's average and std, for train --recipe hitachi."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, nargs="?", metavar="FILE")
        parser.add_argument("--language", required=True, type=str.lower, help="such as en or de")
        parser.add_argument(
            "--models", type=comma_separated, metavar="NAMES", help=f"(default: {','.join(BUILT_IN)})"
        )
        parser.add_argument(
            "--train-on", type=Path, metavar="FILE", help="add three quick models trained on these labels"
        )

    def handle(
        self,
        *,
        file: Path | None,
        language: str,
        models: list[str] | None,
        train_on: Path | None,
        **options: Any,
    ) -> None:
        from classifiers.hitachi.members import train_members
        from moderation.scoring.research.committee import file_posts, judged, unlabelled_posts

        check_language(language)
        if models is None:
            models = [name for name in BUILT_IN if language in languages_of(name)]
        if len(set(models)) < 2 and not train_on:
            raise CommandError(
                f"A committee needs at least two different models for {language!r}. "
                "Name them with --models, or give labelled posts with --train-on."
            )
        members = [named_model(name, language, progress_lines(self.stderr)) for name in dict.fromkeys(models)]
        if train_on:
            members += train_members(file_examples(train_on, language))
        bad_rows: list[BadRow] = []
        done = 0
        for batch in judged(
            file_posts(file, language, bad_rows.append) if file else unlabelled_posts(language), members
        ):
            self.stdout.write(b"".join(jsonl_chunks(batch)).decode())
            done += len(batch)
            if not done % POSTS_PER_REPORT:
                self.stderr.write(f"Scored {done:,} posts so far.", style_func=str)
        if bad_rows:
            self.stderr.write("\n".join(map(str, bad_rows)))
            raise CommandError(f"{len(bad_rows):,} rows could not be read; all others were scored.")
        if not done:
            raise CommandError(f"{file or 'The site'} has no unlabelled posts in the language {language!r}.")
        self.stderr.write(f"A committee of {len(members)} models scored {done:,} posts.", style_func=str)
