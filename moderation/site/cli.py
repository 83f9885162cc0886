"""The `flagdesk` command."""

import gc
import os
import sys
from textwrap import fill

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import (
    BaseCommand,
    CommandError,
    execute_from_command_line,
    get_commands,
    load_command_class,
)
from django.db import DatabaseError

from classifiers.values import ModelError
from moderation.accounts.refusals import Refusal
from moderation.files.errors import FileError

FOR_DEVELOPERS = {"compilemessages", "makemessages", "makemigrations"}
WITHOUT_SCHEMA = {"check", "migrate", "showmigrations", *FOR_DEVELOPERS}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "moderation.site.settings"
    # Pages and batches make many short-lived objects, and few cycles for the collector to find.
    gc.set_threshold(20_000)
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

    name = arguments[0] if arguments else "help"
    if name in ("help", "-h", "--help") and len(arguments) < 2:
        sys.stdout.write(overview())
        return
    if name in own_commands():
        # Checks import every page; CI runs them, so that commands start quickly.
        BaseCommand.requires_system_checks = []
    if name in get_commands().keys() - WITHOUT_SCHEMA and not {"-h", "--help"} & set(arguments):
        prepare_schema(upgrade=name == "up")
    execute_from_command_line(["flagdesk", *arguments])


def own_commands() -> dict[str, str]:
    """By name, with their apps. Django's other commands work too, but are for developers."""
    return {name: app for name, app in get_commands().items() if app.startswith("moderation.")}


def overview() -> str:
    lines = ["Usage: flagdesk COMMAND [options]. `flagdesk COMMAND --help` explains one.", ""]
    for name, app in sorted(own_commands().items()):
        if name not in FOR_DEVELOPERS:
            text = load_command_class(app, name).help
            lines.append(fill(text, 100, initial_indent=f"  {name:<18}", subsequent_indent=" " * 20))
    return "\n".join([*lines, ""])
