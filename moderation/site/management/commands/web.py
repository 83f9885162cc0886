from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand
from django.db import connections

from moderation.site.server import Server


class Command(BaseCommand):
    help = "Serve the pages and the API, without workers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--bind", default="127.0.0.1:8000", help="address and port")
        parser.add_argument("--processes", type=int, default=1, help="each holds its own copy of the models")

    def handle(self, *, bind: str, processes: int, **options: Any) -> None:
        connections.close_all()
        Server(bind, processes).run()
