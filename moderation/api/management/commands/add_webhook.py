from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from moderation.accounts.inputs import valid
from moderation.api.webhooks.actions import save_webhook
from moderation.api.webhooks.forms import WebhookForm


class Command(BaseCommand):
    help = "Send changes of outcome to an address, and print the secret that signs them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("url")
        parser.add_argument("--source", help="whose posts (default: every source that has an API key)")

    def handle(self, **options: Any) -> None:
        form = WebhookForm(options | {"active": True})
        valid(form, CommandError)
        save_webhook(None, form.instance)
        self.stdout.write(form.instance.secret)
