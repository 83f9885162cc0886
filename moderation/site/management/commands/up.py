import os
import shutil
import socket
import sys
import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections

from moderation.accounts.actions import invite_first_admin
from moderation.site.address import listening_host
from moderation.site.demo.posts import add_sample_posts
from moderation.site.supervisor import Child, Supervisor

# -P keeps the current folder off the import path.
FLAGDESK = [sys.executable, "-P", "-m", "moderation.site"]


class Command(BaseCommand):
    help = "Run the web server and the workers until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--demo", action="store_true", help="add sample posts in English and German")

    def handle(self, *, port: int, demo: bool, **options: Any) -> None:
        with listen(port) as listener, tempfile.TemporaryDirectory() as folder, Supervisor() as supervisor:
            address = settings.PUBLIC_URL or f"http://127.0.0.1:{listener.getsockname()[1]}"
            invitation = invite_first_admin()
            if demo:
                add_sample_posts(None)
            connections.close_all()

            redis_url = settings.REDIS_URL or start_private_redis(supervisor, Path(folder))
            environment = os.environ | {"REDIS_URL": redis_url, "PYTHONPATH": import_path()}
            web = [*FLAGDESK, "web", "--bind", f"fd://{listener.fileno()}"]
            # Without Redis, one process serves all queues.
            queues = [[name] for name in settings.RQ_QUEUES] if redis_url else [[]]
            supervisor.start(
                Child("web", web, environment, (listener.fileno(),)),
                *(Child("worker", [*FLAGDESK, "worker", *names], environment) for names in queues),
            )

            self.stdout.write(f"Flagdesk is running at {address}/")
            if invitation:
                self.stdout.write(f"Create the admin with this one-time link: {address}{invitation}")
            self.stdout.flush()
            sys.stderr.write(f"Data is in {settings.FLAGDESK_HOME}. Ctrl-C stops everything.\n")
            supervisor.watch()


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((listening_host(settings.PUBLIC_URL, port), port))
    except (OSError, OverflowError) as error:
        raise CommandError(f"Port {port} cannot be used ({error}). Choose another with --port.") from error


def import_path() -> str:
    """Lets the children find this copy of the code, also in a checkout that is not installed."""
    return os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(settings.PACKAGE.parent)]))


def start_private_redis(supervisor: Supervisor, folder: Path) -> str:
    """Start a Redis that only this user can reach, and return its URL; empty if none is installed."""
    program = shutil.which("redis-server") or shutil.which("valkey-server")
    if not program:
        return ""
    path = folder / "redis.sock"
    options = {"port": 0, "unixsocket": path, "dir": folder, "save": "", "logfile": os.devnull}
    command = [program, *(part for name, value in options.items() for part in (f"--{name}", str(value)))]
    supervisor.start(Child("Redis", command, dict(os.environ)))
    deadline = time.monotonic() + 10
    while not path.exists():
        if time.monotonic() > deadline:
            raise CommandError(f"{program} did not start. Set REDIS_URL to use another Redis.")
        time.sleep(0.02)
    return f"unix://{path}"
