from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from moderation.accounts import actions
from moderation.accounts.forms import NewPersonForm
from moderation.accounts.inputs import valid
from moderation.accounts.models import Role, User


class Command(BaseCommand):
    help = "Print a one-time link with which a new or existing person sets their password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        roles = [role.name.lower() for role in Role]
        parser.add_argument("--role", choices=roles, default="moderator", help="of a new person")

    def handle(self, *, username: str, role: str, **options: Any) -> None:
        if user := User.objects.filter(username__iexact=username).first():
            path = actions.reset_password(None, user)
        else:
            valid(NewPersonForm({"username": username, "role": Role[role.upper()]}), CommandError)
            path = actions.add_person(None, username, Role[role.upper()])
        self.stdout.write((settings.PUBLIC_URL or "http://127.0.0.1:8000") + path)
