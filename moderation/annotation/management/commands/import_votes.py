from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from moderation.annotation.importing.actions import start_vote_import
from moderation.annotation.importing.storing import store_votes
from moderation.files.limits import MAX_NAME_LENGTH


class Command(BaseCommand):
    help = "Store votes from a table of post, annotator and label, or from MD-Agreement's JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--source",
            default="",
            help="the posts' source (default: the file's stem, or else the one source that has its ids)",
        )

    def handle(self, *, file: Path, source: str, **options: Any) -> None:
        if len(source) > MAX_NAME_LENGTH:
            raise CommandError(f"A source's name has at most {MAX_NAME_LENGTH} characters.")
        entry = start_vote_import(None, file.name, source.strip())
        self.stderr.style_func = None
        try:
            store_votes(entry, file, lambda done, total, step: None, lambda row: self.stderr.write(str(row)))
        finally:
            if not (entry.added or entry.posts):
                entry.delete()
        self.stderr.write(
            f"{entry.file_name}: {entry.added:,} votes added to the source {entry.source!r}, "
            f"{entry.known:,} already stored, {entry.bad:,} left out."
        )
