import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from moderation.insights.export.records import FORMATS, export_labels


class Command(BaseCommand):
    help = "Print one record per post, with its score, label and outcome."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--format", choices=list(FORMATS), default="jsonl")
        parser.add_argument("--source", default="", help="only this source's posts")
        parser.add_argument("--authors", action="store_true", help="include the authors")

    def handle(self, *, format: str, source: str, authors: bool, **options: Any) -> None:
        sys.stdout.buffer.writelines(export_labels(None, format, source, authors))
        sys.stdout.buffer.flush()
