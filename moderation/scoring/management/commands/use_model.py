from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from moderation.scoring.console import progress_lines
from moderation.scoring.encoder_views import NamedModelForm
from moderation.scoring.encoders import use_named_model


class Command(BaseCommand):
    help = "Make a text classifier from the Hugging Face hub or a folder a language's model."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", metavar="NAME_OR_FOLDER")
        parser.add_argument("--language", required=True, help="such as en, de or fr")
        parser.add_argument("--offensive-labels", help="such as LABEL_1 (default: go by the labels' names)")

    def handle(self, **options: Any) -> None:
        form = NamedModelForm(options)
        if not form.is_valid():
            raise CommandError(" ".join(str(errors[0]) for errors in form.errors.values()))
        version = use_named_model(None, progress=progress_lines(self.stderr), **form.cleaned_data)
        self.stderr.write(f"{version} now scores new posts.", style_func=str)
