from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from moderation.accounts.keys import KeyForm, create_api_key
from moderation.accounts.models import ApiKey, Scope


class Command(BaseCommand):
    help = "Print a new API key, once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--source", help="whose posts the key reaches (default: its name)")
        parser.add_argument(
            "--scopes",
            type=lambda names: names.split(","),
            default=Scope.values,
            help=f"some of {','.join(Scope.values)} (default: all)",
        )
        parser.add_argument(
            "--per-minute", type=int, default=ApiKey().per_minute, help="requests (default: %(default)s)"
        )

    def handle(self, **options: Any) -> None:
        form = KeyForm(options)
        if not form.is_valid():
            raise CommandError(" ".join(f"{name}: {errors[0]}" for name, errors in form.errors.items()))
        self.stdout.write(create_api_key(None, form.instance))
