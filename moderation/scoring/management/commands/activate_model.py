from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from moderation.scoring.catalogue import activate_model, languages_of, named_version


class Command(BaseCommand):
    help = "Let a built-in or trained model score new posts. Running workers take it up by themselves."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="its newest version is taken")
        parser.add_argument("--language", type=str.lower, help="such as en or de (default: all of its own)")

    def handle(self, *, name: str, language: str | None, **options: Any) -> None:
        languages = languages_of(name)
        for code in [language] if language else languages:
            if (version := named_version(name, code)) is None:
                raise CommandError(f"The model {name!r} is for {', '.join(languages)}, not for {code!r}.")
            activate_model(None, version)
            self.stderr.write(f"{version} now scores new posts.", style_func=str)
