from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from moderation.accounts.keys import revoke_api_key
from moderation.accounts.models import ApiKey


class Command(BaseCommand):
    help = "Revoke the API keys of this name."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *, name: str, **options: Any) -> None:
        keys = ApiKey.objects.filter(name=name, revoked_at=None)
        if not keys:
            raise CommandError(f"No key in use is named {name!r}.")
        for key in keys:
            revoke_api_key(None, key)
            self.stderr.write(f"Revoked the key that ends in {key.ending}.", style_func=str)
