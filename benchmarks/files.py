"""Times import_posts and export_labels on a new site.

Usage: python -m benchmarks.files DATA [--posts N]

It uses SQLite, or the empty PostgreSQL database in DATABASE_URL, whose server's CPU time it does not see.
"""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from moderation.files.posts import read_posts

MANAGE = Path(__file__).parents[1] / "manage.py"


def write_posts(path: Path, data: Path, count: int) -> None:
    tweets = list(read_posts(data / "olid" / "olid-training-v1.0.tsv"))
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "text", "label", "author", "channel"])
        for number, tweet in enumerate(islice(cycle(tweets), count)):
            label = "OFF" if tweet.label and tweet.label.offensive else "NOT"
            writer.writerow([number, f"{tweet.text} {number}", label, f"user{number % 5000}", number % 9])


def measure(home: Path, *arguments: str | Path) -> str:
    environment = os.environ | {"FLAGDESK_HOME": str(home)}
    process = subprocess.Popen(
        [sys.executable, MANAGE, *arguments], env=environment, stdout=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments[0]} failed")
    return f"{usage.ru_utime + usage.ru_stime:.1f} s | {usage.ru_maxrss // 1024} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--posts", type=int, default=100_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        home, file = Path(folder) / "home", Path(folder) / "posts.csv"
        write_posts(file, options.data, options.posts)
        measure(home, "migrate")
        print("| Step | CPU | Peak memory |\n|---|---|---|")
        print(f"| Start | {measure(home, 'export_labels')} |")
        print(f"| Import | {measure(home, 'import_posts', file)} |")
        for format in ("jsonl", "csv"):
            print(f"| Export as {format} | {measure(home, 'export_labels', '--format', format)} |")


if __name__ == "__main__":
    main()
