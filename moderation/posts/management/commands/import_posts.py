import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from moderation.files.limits import MAX_NAME_LENGTH
from moderation.files.records import storable_name
from moderation.posts.imports.actions import start_import
from moderation.posts.imports.running import run_import
from moderation.posts.imports.uploads import default_source, open_file
from moderation.posts.models import Import


class Command(BaseCommand):
    help = "Store a file's posts, and their labels if any, for the workers to score."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--source", help="where the posts are from (default: the file's stem)")
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            metavar="FIELD=COLUMN",
            help="take a field from this column, as in text=review; id= takes it from none",
        )
        parser.add_argument("--labels", type=Path, metavar="FILE", help="a second file of ids and labels")
        parser.add_argument("--date-order", choices=["day-first", "month-first"], help="for 01/02/2024")
        parser.add_argument("--confirm-edits", action="store_true", help="replace the text of known ids")
        parser.add_argument("--queue", action="store_true", help="send labelled posts to the queue too")

    def handle(self, *, file: Path, source: str | None, labels: Path | None, **options: Any) -> None:
        if source is not None and not 0 < len(source.strip()) <= MAX_NAME_LENGTH:
            raise CommandError(f"A source's name has 1 to {MAX_NAME_LENGTH} characters.")
        if not all("=" in choice for choice in options["column"]):
            raise CommandError("Write --column as FIELD=COLUMN, such as text=review.")
        entry = Import(
            file_name=storable_name(file.name)[:MAX_NAME_LENGTH],
            mapping=dict(choice.split("=", 1) for choice in options["column"]),
            day_first=options["date_order"] and options["date_order"] == "day-first",
            edits_confirmed=options["confirm_edits"],
            queue_labelled=options["queue"],
        )
        posts = open_file(entry, file, labels)
        entry.source = storable_name(source or default_source(entry, posts))
        start_import(None, entry)
        with tqdm(disable=None, leave=False, bar_format="{l_bar}{bar}| {elapsed}") as bar:

            def report(done: int, total: int, message: str) -> None:
                bar.n, bar.total = done, max(done, total)
                bar.set_description(message)

            run_import(entry, lambda: posts, report, lambda row: bar.write(str(row), file=sys.stderr))
        self.summarise(entry)

    def summarise(self, entry: Import) -> None:
        self.stderr.style_func = None
        counts = (
            f"{entry.added:,} added, {entry.edited:,} edited, {entry.relabelled:,} with a new label, "
            f"{entry.unchanged:,} already stored, {entry.bad:,} left out."
        )
        if entry.status == Import.Status.DONE:
            self.stderr.write(f"{entry.file_name}: {counts}")
            return
        if entry.status == Import.Status.CONFIRM:
            rows = ", ".join(str(row) for row, _ in entry.edit_samples)
            cause = (
                f"The file would edit {entry.edits_found:,} of the stored posts: their ids come with another "
                f"text (first in row {rows}). Nothing was imported. If these are edits, add --confirm-edits. "
                "If they are other posts, name another source with --source."
            )
        else:
            cause = entry.error or "The import was undone on the site."
        if entry.stored:
            raise CommandError(f"{cause} Until then: {counts}")
        entry.delete()
        raise CommandError(cause)
