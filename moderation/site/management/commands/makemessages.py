from typing import Any

from django.core.management import CommandParser
from django.core.management.commands import makemessages

SOURCES = ("templates", "moderation", "classifiers", "lexicon")


class Command(makemessages.Command):
    help = "Bring the catalogue of translations up to date. Run it in the root of a checkout."

    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=translated"]
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        # Line numbers and wrapping would bury a change of words under changes of layout.
        parser.set_defaults(no_location=True, no_wrap=True, no_obsolete=True, extensions=["html", "py"])

    def find_files(self, root: str) -> list[Any]:
        find = super().find_files
        return [file for folder in SOURCES for file in find(folder)]
