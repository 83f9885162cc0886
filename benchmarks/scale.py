"""Times review, the list, search and every other page on sites of growing size, in CPU time.

Usage: python -m benchmarks.scale DATA [--posts 100000 1000000] [--folder KEEP] [--postgres URL]

Each site is filled once and kept in the folder. With --postgres, the URL of a superuser on a server of this
machine, it is kept there as the database scale_POSTS, and the server's CPU time counts too.
"""

import argparse
import os
import re
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import django
import psycopg
from django.core.management import call_command
from django.core.management.commands import migrate

from benchmarks.markdown import head, row


def database_for(server: str, posts: int) -> str:
    name = f"scale_{posts}"
    with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
        if not connection.execute("SELECT FROM pg_database WHERE datname = %s", [name]).rowcount:
            connection.execute(f"CREATE DATABASE {name}")
    return f"{server}/{name}"


def measure(options: argparse.Namespace, folder: Path, posts: int) -> dict[str, float]:
    os.environ.update(
        FLAGDESK_HOME=str(folder / f"{'postgres' if options.postgres else 'sqlite'}-{posts}"),
        DATABASE_URL=database_for(options.postgres.rstrip("/"), posts) if options.postgres else "",
        REDIS_URL="",
        FLAGDESK_STARTING_MODEL="fast",
        DJANGO_SETTINGS_MODULE="moderation.site.settings",
    )
    django.setup()
    from benchmarks import large_site, scale_steps
    from moderation.posts.models import Post

    # Django's own command, as Flagdesk's would back up a kept site first.
    call_command(migrate.Command(), verbosity=0)
    if not Post.objects.exists():
        large_site.fill(options.data, posts)
    steps = scale_steps.steps()
    costs = {}
    for name in filter(re.compile(options.only).search, steps):
        costs[name] = scale_steps.cpu_ms(steps[name])
        print(f"{posts:,} posts, {name}: {costs[name]:.1f} ms", file=sys.stderr)
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--posts", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--folder", type=Path)
    parser.add_argument("--postgres", metavar="URL")
    parser.add_argument("--only", default="", metavar="REGEX", help="time only the steps that match")
    options = parser.parse_args()
    sites = []
    with tempfile.TemporaryDirectory() as scratch:
        for posts in options.posts:
            # Django is set up once in a process.
            with ProcessPoolExecutor(1) as process:
                sites.append(
                    process.submit(measure, options, options.folder or Path(scratch), posts).result()
                )
    head("CPU time in ms", "Step", *(f"{posts:,} posts" for posts in options.posts), "Growth")
    for name in sites[0]:
        row(name, *(f"{site[name]:,.1f}" for site in sites), f"{sites[-1][name] / sites[0][name]:.1f}")


if __name__ == "__main__":
    main()
