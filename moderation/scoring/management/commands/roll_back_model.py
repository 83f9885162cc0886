from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from moderation.scoring.catalogue import current_activation, roll_back_model


class Command(BaseCommand):
    help = "Return to the model that a language had before its active one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--language", required=True, type=str.lower, help="such as en or de")

    def handle(self, *, language: str, **options: Any) -> None:
        if (activation := current_activation(language)) is None:
            raise CommandError(f"There is no active model for the language {language!r}.")
        self.stderr.write(f"{roll_back_model(None, activation)} scores new posts again.", style_func=str)
