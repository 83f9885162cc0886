"""The `flagdesk` command."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError, execute_from_command_line, get_commands
from django.db import DatabaseError

from classifiers.values import ModelError
from moderation.accounts.refusals import Refusal
from moderation.files.errors import FileError

WITHOUT_SCHEMA = {"check", "compilemessages", "makemessages", "makemigrations", "migrate", "showmigrations"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "moderation.site.settings"
    # Checks import every page; CI runs them, so that commands start quickly.
    BaseCommand.requires_system_checks = []
    try:
        run(sys.argv[1:])
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; keep the final flush quiet too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)
    except KeyboardInterrupt:
        sys.exit(130)
    except UnicodeEncodeError as error:
        sys.exit(
            f"flagdesk: {error.object[:100]!a} cannot be written in {error.encoding}. Check the arguments."
        )
    except (
        CommandError,
        DatabaseError,
        FileError,
        ImproperlyConfigured,
        ModelError,
        OSError,
        Refusal,
    ) as error:
        sys.exit(f"flagdesk: {error}")


def run(arguments: list[str]) -> None:
    django.setup()
    from moderation.site.schema import prepare_schema

    name = arguments[0] if arguments else ""
    if name in get_commands().keys() - WITHOUT_SCHEMA and not {"-h", "--help"} & set(arguments):
        prepare_schema(upgrade=name == "up")
    execute_from_command_line(["flagdesk", *arguments])
