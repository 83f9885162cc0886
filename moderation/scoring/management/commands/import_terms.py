import re
from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from moderation.curation.changes import changes_of, save_changes
from moderation.curation.models import Kind
from moderation.curation.term_files import UNSCORED, plan_import
from moderation.files.records import storable_name
from moderation.scoring.hits.preview import preview

PREVIEW_LINES = {
    "enter": "Posts that would enter the queue",
    "leave": "Posts that would leave the queue",
    "highlights": "Posts whose highlights would change",
    "agree": "Past decisions that it agrees with",
    "disagree": "Past decisions that it disagrees with",
}


class Command(BaseCommand):
    help = "Add or update terms from a word list, or from a table with the columns term and score."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--language", type=str.lower, required=True, help="such as en or de")
        parser.add_argument(
            "--score",
            type=float,
            default=UNSCORED,
            help="for new terms that have none (default: %(default)s)",
        )
        parser.add_argument("--always-flag", action="store_true", help="hold every post with such a term")
        parser.add_argument(
            "--include-held-back", action="store_true", help="also add everyday words and names of groups"
        )
        parser.add_argument("--dry-run", action="store_true", help="print what would change; save nothing")

    def handle(self, *, file: Path, language: str, score: float, **options: Any) -> None:
        if not re.fullmatch("[a-z]{2,3}", language):
            raise CommandError(f"{language!r} is not a language code such as en or de.")
        if not 0 <= score <= 1:
            raise CommandError("The score must be between 0 and 1.")
        plan = plan_import(file, language, score)
        edits = plan.edits
        if options["include_held_back"]:
            edits |= {key: term for key, (term, _) in plan.held_back.items()}
        elif plan.held_back:
            words = ", ".join(term.text for term, _ in plan.held_back.values())
            self.say(f"Held back as everyday words or names of groups ({len(plan.held_back):,}): {words}")
            self.say("To add them too, repeat the command with --include-held-back.")
        if options["always_flag"]:
            edits = {key: replace(term, always_flag=True) for key, term in edits.items()}
        changes = changes_of(language, edits)
        added = sum(change.before is None for change in changes)
        summary = f"{added:,} new, {len(changes) - added:,} updated, {len(edits) - len(changes):,} unchanged"
        if options["dry_run"]:
            self.stdout.write(f"Terms: {summary}")
            effects = preview(changes, language)
            for effect, line in PREVIEW_LINES.items():
                self.stdout.write(f"{line}: {effects[effect]['count']:,}")
        else:
            version = save_changes(None, language, edits, Kind.IMPORT, storable_name(file.name))
            self.say(f"Terms: {summary}." + (f" This is version {version.pk}." if version else ""))
        if plan.problems:
            self.say("\n".join(map(str, plan.problems[:100])))
            raise CommandError(f"{len(plan.problems):,} rows could not be read, and were left out.")

    def say(self, message: str) -> None:
        self.stderr.write(message, style_func=str)
