from argparse import ArgumentParser
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.core.management import BaseCommand
from django.db import connections
from gunicorn.app.base import BaseApplication


class Server(BaseApplication):
    def __init__(self, **options: object) -> None:
        self.options = options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIHandler:
        return WSGIHandler()


class Command(BaseCommand):
    help = "Serve the pages and the API, without workers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--bind", default="127.0.0.1:8000", help="address and port")
        parser.add_argument("--processes", type=int, default=1, help="each holds its own copy of the models")

    def handle(self, *, bind: str, processes: int, **options: Any) -> None:
        connections.close_all()
        Server(
            bind=bind,
            workers=processes,
            worker_class="gthread",
            threads=16,
            timeout=120,
            graceful_timeout=2,
            loglevel="warning",
            control_socket_disable=True,
        ).run()
